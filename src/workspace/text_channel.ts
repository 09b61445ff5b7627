const LENGTH = 0, IS_CLOSED = 1, HEADER_BYTES = 8;

/** Text from one thread to another that is busy, and so cannot take messages. Each makes one over the same buffer. */
export class TextChannel {
  readonly #state: Int32Array;
  readonly #bytes: Uint8Array;
  readonly #encoder = new TextEncoder();
  readonly #decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  #received = 0;

  constructor(buffer: SharedArrayBuffer) {
    this.#state = new Int32Array(buffer, 0, 2);
    this.#bytes = new Uint8Array(buffer, HEADER_BYTES);
  }

  get isOpen(): boolean {
    return Atomics.load(this.#state, IS_CLOSED) === 0;
  }

  close(): void {
    Atomics.store(this.#state, IS_CLOSED, 1);
  }

  /** A text arrives whole. One that does not fit closes the channel instead. */
  send(text: string): void {
    const bytes = this.#encoder.encode(text), start = Atomics.load(this.#state, LENGTH);
    if (start + bytes.length > this.#bytes.length) return this.close();
    this.#bytes.set(bytes, start);
    Atomics.store(this.#state, LENGTH, start + bytes.length);
  }

  /** All that was sent since the last call. It never waits. */
  receive(): string {
    const start = this.#received, end = this.#received = Atomics.load(this.#state, LENGTH);
    return start === end ? "" : this.#decoder.decode(this.#bytes.slice(start, end));
  }
}
