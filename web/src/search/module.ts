/** Runs a module that `vallum/jit/webassembly.py` has built. */

const PAGE = 2 ** 16;
/** The module's constants lie from address 0 up, and the stack grows down from here. Structs lie above it. */
const STACK_TOP = 2 ** 22;
const CACHE_LINE = 64;
const MOST_FUNCTIONS = 64;

/** A struct's bytes, or a number. */
export type Argument = Uint8Array | bigint;

/** The rule as a function. As the rule does, it changes the structs that it is given. */
export function instantiate(module: WebAssembly.Module): (...values: Argument[]) => bigint {
  const memory = new WebAssembly.Memory({ initial: STACK_TOP / PAGE });
  const env = {
    __linear_memory: memory,
    __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, STACK_TOP),
    __indirect_function_table: new WebAssembly.Table({ element: "anyfunc", initial: MOST_FUNCTIONS }),
  };
  const run = new WebAssembly.Instance(module, { env }).exports.run as (...values: (number | bigint)[]) => bigint;

  return (...values) => {
    const structs = new Map<number, Uint8Array>();
    let end = STACK_TOP;
    const passed = values.map((value) => {
      if (typeof value === "bigint") return value;
      const address = end;
      structs.set(address, value);
      end += (Math.floor(value.length / CACHE_LINE) + 1) * CACHE_LINE;
      return address;
    });
    if (end > memory.buffer.byteLength) memory.grow(Math.ceil((end - memory.buffer.byteLength) / PAGE));
    const bytes = new Uint8Array(memory.buffer);
    for (const [address, struct] of structs) bytes.set(struct, address);
    const result = run(...passed);
    for (const [address, struct] of structs) struct.set(bytes.subarray(address, address + struct.length));
    return result;
  };
}
