import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

const library = { sha256, bytesToHex };

export default (): typeof library => library;
