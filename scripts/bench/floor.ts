// The least that an audit of the folder in the first argument can cost: listing its folders, and nothing else.
function list(folder: string): void {
  for (const { name, isDirectory } of Deno.readDirSync(folder)) if (isDirectory) list(`${folder}/${name}`);
}

list(Deno.args[0]!);
