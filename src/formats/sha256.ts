// Web Crypto has no synchronous digest, and `node:crypto` is slow to load.
import sha256Library from "./libraries/sha256.ts";

export function sha256Hex(data: string | Uint8Array): string {
  const { sha256, bytesToHex } = sha256Library();
  return bytesToHex(sha256(typeof data === "string" ? new TextEncoder().encode(data) : data));
}
