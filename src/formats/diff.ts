export { diffArrays, diffChars, structuredPatch } from "diff";
