package dev.assay.builtins.abi;

import dev.assay.arith.FloatFormat;
import dev.assay.ir.IntType;
import dev.assay.ir.IrModule;

/**
 * The C types of the module's target, as glibc has them.
 *
 * @param wordBits the width of pointers, {@code long} and {@code size_t}
 */
public record Platform(int wordBits, FloatFormat longDouble) {
  static Platform of(IrModule module) {
    int wordBits = module.layout().pointerBits(0);
    return new Platform(wordBits, longDoubleOf(module.triple(), wordBits));
  }

  public int wordBytes() {
    return wordBits / 8;
  }

  public IntType word() {
    return new IntType(wordBits);
  }

  private static FloatFormat longDoubleOf(String triple, int wordBits) {
    if (triple.startsWith("powerpc")) {
      return triple.contains("gnu") ? FloatFormat.PPC_FP128 : FloatFormat.DOUBLE;
    }
    if (triple.contains("msvc") || (triple.contains("apple") && !triple.startsWith("x86"))) {
      return FloatFormat.DOUBLE;
    }
    if (triple.isEmpty() || triple.startsWith("x86") || triple.startsWith("86", 2)) {
      return FloatFormat.X86_FP80;
    }
    return wordBits == 64 || triple.startsWith("riscv") || triple.startsWith("wasm")
        ? FloatFormat.FP128
        : FloatFormat.DOUBLE;
  }
}
