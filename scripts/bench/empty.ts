// The baseline of the start-up benchmark: a program that does nothing.
export {};
