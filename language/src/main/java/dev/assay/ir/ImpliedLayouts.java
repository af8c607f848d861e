package dev.assay.ir;

/**
 * The layouts of the common targets, for a module that has a triple but no {@code datalayout}.
 * {@code opt} fills it in likewise. Only the entries that give sizes and alignments are listed.
 */
final class ImpliedLayouts {
  private static final String WIDE = "i64:64-i128:128-n32:64";

  private ImpliedLayouts() {}

  /** Empty, which gives LLVM's defaults, for a target that is not listed. */
  static String of(String triple) {
    String arch = triple.split("-", -1)[0];
    boolean apple =
        triple.contains("-apple-") || triple.contains("darwin") || triple.contains("macos");
    return switch (arch) {
      case "x86_64", "x86_64h", "amd64" ->
          (triple.endsWith("x32") ? "p:32:32-" : "")
              + "p270:32:32-p271:32:32-i64:64-i128:128-f80:128-n8:16:32:64";
      case "i386", "i486", "i586", "i686" ->
          "p:32:32-p272:64:64-i128:128-n8:16:32-" + x86Alignments(triple, apple);
      case "aarch64", "arm64", "arm64e" ->
          (apple || triple.contains("windows") ? "" : "i8:8:32-i16:16:32-") + WIDE;
      case "aarch64_be" -> "E-i8:8:32-i16:16:32-" + WIDE;
      case "arm64_32", "aarch64_32", "wasm32" -> "p:32:32-" + WIDE;
      case "riscv64", "powerpc64le", "ppc64le", "wasm64", "loongarch64", "bpf", "bpfel" -> WIDE;
      case "powerpc64", "ppc64", "sparcv9", "sparc64", "bpfeb" -> "E-" + WIDE;
      case "riscv32", "loongarch32" -> "p:32:32-i64:64-n32";
      case "powerpc", "ppc" -> "E-p:32:32-i64:64-n32";
      case "sparc" -> "E-p:32:32-i64:64-i128:128-f128:64-n32";
      case "s390x", "systemz" -> "E-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64";
      case "mips", "mipsel" ->
          (arch.endsWith("el") ? "" : "E-") + "p:32:32-i8:8:32-i16:16:32-i64:64-n32";
      case "mips64", "mips64el" -> (arch.endsWith("el") ? "" : "E-") + "i8:8:32-i16:16:32-" + WIDE;
      case "nvptx", "nvptx64" ->
          (arch.equals("nvptx") ? "p:32:32-" : "") + "p6:32:32-i64:64-i128:128-i256:256-n16:32:64";
      case "amdgcn" ->
          "p2:32:32-p3:32:32-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-n32:64-A5-G1-ni:7:8:9";
      case "hexagon" -> "p:32:32-a:0-n16:32-i64:64";
      case "avr" -> "P1-p:16:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8";
      case "msp430" -> "p:16:16-i32:16-i64:16-f32:16-f64:16-a:8-n8:16";
      default ->
          arch.startsWith("arm") || arch.startsWith("thumb")
              ? arm(arch, apple && !arch.endsWith("k") && !arch.endsWith("m"))
              : "";
    };
  }

  private static String x86Alignments(String triple, boolean apple) {
    if (triple.contains("win32")
        || triple.contains("windows")
        || triple.contains("mingw")
        || triple.contains("cygwin")) {
      return "i64:64-a:0:32-f80:"
          + (triple.contains("gnu") || triple.contains("mingw") || triple.contains("cyg")
              ? 32
              : 128);
    }
    return "f64:32:64-f80:" + (apple ? 128 : 32);
  }

  private static String arm(String arch, boolean oldAbi) {
    return (arch.contains("eb") ? "E-" : "")
        + "p:32:32-a:0:32-n32-"
        + (oldAbi ? "f64:32:64-v64:32:64-v128:32:128" : "i64:64-v128:64:128");
  }
}
