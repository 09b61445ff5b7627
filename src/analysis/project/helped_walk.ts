import { disk } from "../../workspace/disk.ts";
import type { Place } from "../../workspace/place.ts";
import { listerOf, type Walk, walkProject } from "./walk.ts";

/** Starting a thread costs about as much as listing this many entries. */
const ENTRIES_ALONE = 5000;

/** The walk, unless the project is so large that a second thread pays. What it has listed stays in the workspace. */
export function walkUnlessLarge(place: Place): Walk | undefined {
  // A simulated machine cannot be sent to a thread.
  if (place.host.fs !== disk || navigator.hardwareConcurrency < 2) return walkProject(place);
  const list = listerOf(place.workspace);
  let allowance = ENTRIES_ALONE;
  const walk = walkProject(place, (folder) => {
    const listing = allowance < 0 ? undefined : list(folder);
    allowance -= listing?.size ?? 0;
    return listing;
  });
  return allowance < 0 ? undefined : walk;
}

/** Walks the project with the help of a second thread, which starts alone while `meanwhile` runs. */
export async function walkWithHelper(place: Place, meanwhile: () => Promise<void>): Promise<Walk> {
  const helper = (await import("./walk_helper.ts")).startWalkHelper(place.projectRoot, place.home);
  try {
    await meanwhile();
    const list = listerOf(place.workspace);
    return walkProject(place, (folder) => helper.list(folder) ?? list(folder));
  } finally {
    helper.stop();
  }
}
