/** Whether `repository` (owner/name) is still the stand-in that a project has before it is published. */
export function isPlaceholder(repository: string): boolean {
  return repository.startsWith("OWNER/");
}
