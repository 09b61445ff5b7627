/** Every byte, link target and mode under a folder, by path. Backups are left out unless asked for. */
export function snapshot(root, { backups = false } = {}, prefix = "", into = {}) {
  for (const { name } of Deno.readDirSync(`${root}/${prefix}`)) {
    if (name === ".rulescope-backup" && !backups) continue;
    const path = prefix + name, full = `${root}/${path}`;
    const { isSymlink, isDirectory, mode } = Deno.lstatSync(full);
    const bits = ((mode ?? 0) & 0o7777).toString(8);
    if (isSymlink) into[path] = `-> ${Deno.readLinkSync(full)}`;
    else if (isDirectory) into[path] = `folder ${bits}`, snapshot(root, { backups }, `${path}/`, into);
    else into[path] = `${bits} ${Array.from(Deno.readFileSync(full), (byte) => String.fromCharCode(byte)).join("")}`;
  }
  return into;
}
