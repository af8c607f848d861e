package dev.assay.arith;

import static dev.assay.arith.Operation.intrinsic;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Every arithmetic instruction and pure intrinsic, over odd widths and all float formats. */
final class Operations {
  private static final List<Integer> WIDTHS = List.of(1, 3, 8, 17, 32, 48, 64, 65, 128, 160);
  private static final List<String> FLOATS =
      List.of("half", "bfloat", "float", "double", "x86_fp80", "fp128");

  private final List<Operation> all = new ArrayList<>();

  private Operations() {}

  static List<Operation> onIntegers() {
    Operations table = new Operations();
    for (int width : WIDTHS) {
      table.integers(width, "%s");
    }
    table.integers(16, "<3 x %s>");
    table.integers(64, "<2 x %s>");
    for (int width : List.of(7, 32, 64)) {
      table.fixedPoint("i" + width, width);
    }
    return table.all;
  }

  static List<Operation> onFloats() {
    Operations table = new Operations();
    for (String type : FLOATS) {
      table.floats(type, "%s");
      table.conversions(type);
    }
    table.floats("float", "<2 x %s>");
    table.constrained();
    return table.all;
  }

  static List<Operation> acrossLanes() {
    Operations table = new Operations();
    for (String lane : List.of("i1", "i8", "i19", "i64", "i128")) {
      for (String name : words("add mul and or xor smin smax umin umax")) {
        table.all.add(intrinsic(lane, "vector.reduce." + name, "", "<5 x " + lane + ">"));
      }
    }
    for (String lane : List.of("half", "float", "double")) {
      for (String name : words("fmin fmax fminimum fmaximum")) {
        table.all.add(intrinsic(lane, "vector.reduce." + name, "", "<4 x " + lane + ">"));
      }
      for (String name : words("fadd fmul")) {
        table.all.add(intrinsic(lane, "vector.reduce." + name, "", lane, "<3 x " + lane + ">"));
      }
    }
    table.rearrangements();
    table.x86();
    table.predicated();
    return table.all;
  }

  private void integers(int width, String shape) {
    String t = shape.formatted("i" + width);
    String wide = shape.formatted("i" + 2 * width);
    String truth = shape.formatted("i1");
    String farShift = "%%p = icmp uge %s %%b, %s".formatted(t, constant(shape, "i" + width, width));
    for (String op : words("add sub mul and or xor udiv sdiv urem srem")) {
      all.add(binary(op, t));
    }
    for (String op : words("add sub mul")) {
      all.add(binary(op + " nuw", t).poisonWhen(overflow(op, "zext", t, wide)));
      all.add(binary(op + " nsw", t).poisonWhen(overflow(op, "sext", t, wide)));
    }
    all.add(
        binary("or disjoint", t)
            .poisonWhen("%x = and " + t + " %a, %b", "%p = icmp ne " + t + " %x, zeroinitializer"));
    for (String sign : words("u s")) {
      all.add(
          binary(sign + "div exact", t)
              .poisonWhen(
                  "%x = " + sign + "rem " + t + " %a, %b",
                  "%p = icmp ne " + t + " %x, zeroinitializer"));
      for (String op : words("min max add.sat sub.sat")) {
        all.add(intrinsic(t, sign + op, "", t, t));
      }
      for (String op : words("add sub mul")) {
        all.add(intrinsic("{ " + t + ", " + truth + " }", sign + op + ".with.overflow", "", t, t));
      }
      all.add(intrinsic(t, sign + "shl.sat", "", t, t).poisonWhen(farShift));
      all.add(intrinsic(shape.formatted("i8"), sign + "cmp", "", t, t));
    }
    for (String op : words("shl lshr ashr")) {
      all.add(binary(op, t).poisonWhen(farShift));
    }
    for (String rule :
        List.of("shl nuw lshr", "shl nsw ashr", "lshr exact shl", "ashr exact shl")) {
      List<String> parts = words(rule);
      all.add(
          binary(parts.get(0) + " " + parts.get(1), t)
              .poisonWhen(
                  farShift.replace("%p", "%far"),
                  "%%x = %s %s %%a, %%b".formatted(parts.get(0), t),
                  "%%y = %s %s %%x, %%b".formatted(parts.get(2), t),
                  "%lost = icmp ne " + t + " %y, %a",
                  "%p = select " + truth + " %far, " + truth + " %far, " + truth + " %lost"));
    }
    for (String predicate : words("eq ne ult ule ugt uge slt sle sgt sge")) {
      all.add(Operation.of(truth, "icmp " + predicate + " " + t + " %a, %b", t, t));
    }
    all.add(
        Operation.of(truth, "icmp samesign ult " + t + " %a, %b", t, t)
            .poisonWhen(
                "%x = xor " + t + " %a, %b", "%p = icmp slt " + t + " %x, zeroinitializer"));
    bits(width, t);
    resizes(width, shape);
  }

  private void bits(int width, String t) {
    for (String name : words("ctlz cttz abs")) {
      all.add(intrinsic(t, name, ", i1 false", t));
    }
    for (String name : words("ctlz cttz")) {
      all.add(
          intrinsic(t, name, ", i1 true", t)
              .poisonWhen("%p = icmp eq " + t + " %a, zeroinitializer"));
    }
    all.add(
        intrinsic(t, "abs", ", i1 true", t)
            .poisonWhen(
                "%x = sub " + t + " zeroinitializer, %a",
                "%y = and " + t + " %x, %a",
                "%p = icmp slt " + t + " %y, zeroinitializer"));
    for (String name : words(width % 16 == 0 ? "ctpop bitreverse bswap" : "ctpop bitreverse")) {
      all.add(intrinsic(t, name, "", t));
    }
    if (width <= 17) {
      all.add(intrinsic(t, "clmul", "", t, t));
    }
    for (String name : words("fshl fshr")) {
      all.add(intrinsic(t, name, "", t, t, t));
    }
  }

  private void resizes(int width, String shape) {
    String t = shape.formatted("i" + width);
    for (int other : List.of(width + 1, width + 61)) {
      String larger = shape.formatted("i" + other);
      all.add(cast("zext", t, larger));
      all.add(cast("sext", t, larger));
      all.add(
          cast("zext nneg", t, larger).poisonWhen("%p = icmp slt " + t + " %a, zeroinitializer"));
      all.add(cast("trunc", larger, t));
      for (String flag : words("nuw nsw")) {
        all.add(
            cast("trunc " + flag, larger, t)
                .poisonWhen(
                    "%%x = trunc %s %%a to %s".formatted(larger, t),
                    "%%y = %s %s %%x to %s"
                        .formatted(flag.equals("nuw") ? "zext" : "sext", t, larger),
                    "%p = icmp ne " + larger + " %y, %a"));
      }
    }
  }

  private void fixedPoint(String t, int width) {
    for (String op : words("smul umul sdiv udiv")) {
      for (int scale : List.of(0, width / 2)) {
        all.add(intrinsic(t, op + ".fix", ", i32 " + scale, t, t));
        all.add(intrinsic(t, op + ".fix.sat", ", i32 " + scale, t, t));
      }
    }
  }

  private void floats(String lane, String shape) {
    String t = shape.formatted(lane);
    String truth = shape.formatted("i1");
    for (String op : words("fadd fsub fmul fdiv frem")) {
      all.add(binary(op, t));
    }
    all.add(
        binary("fmul nnan", t)
            .poisonWhen("%x = fmul " + t + " %a, %b", "%p = fcmp uno " + t + " %x, %x"));
    all.add(Operation.of(t, "fneg " + t + " %a", t));
    all.add(
        Operation.of(t, "fneg ninf " + t + " %a", t)
            .poisonWhen("%%p = call %s @llvm.is.fpclass(%s %%a, i32 516)".formatted(truth, t)));
    for (String predicate :
        words("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true")) {
      all.add(Operation.of(truth, "fcmp " + predicate + " " + t + " %a, %b", t, t));
    }
    for (String name :
        words(
            "fabs sqrt floor ceil trunc rint nearbyint round roundeven canonicalize"
                + " sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10")) {
      all.add(intrinsic(t, name, "", t));
    }
    for (String name :
        words("copysign minnum maxnum minimum maximum minimumnum maximumnum pow atan2")) {
      all.add(intrinsic(t, name, "", t, t));
    }
    for (String name : words("fma fmuladd")) {
      all.add(intrinsic(t, name, "", t, t, t));
    }
    // LLVM can neither compile nor fold modf on 16 bits.
    for (String name : words(bitsOf(lane) == 16 ? "sincos" : "modf sincos")) {
      all.add(intrinsic("{ " + t + ", " + t + " }", name, "", t));
    }
    for (int classes : List.of(1, 2, 0x54, 0x198, 0x2aa)) {
      all.add(intrinsic(truth, "is.fpclass", ", i32 " + classes, t));
    }
    all.add(intrinsic("{ " + t + ", " + shape.formatted("i32") + " }", "frexp", "", t));
    all.add(intrinsic(t, "ldexp", "", t, shape.formatted("i32")));
    all.add(intrinsic(t, "powi", "", t, "i32"));
  }

  private void conversions(String t) {
    for (String other : FLOATS) {
      int order = Integer.compare(bitsOf(other), bitsOf(t));
      if (order != 0) {
        all.add(cast(order < 0 ? "fptrunc" : "fpext", t, other));
      }
    }
    for (String integer : words("i5 i32 i64 i100")) {
      for (String sign : words("s u")) {
        all.add(cast(sign + "itofp", integer, t));
        all.add(intrinsic(integer, "fpto" + sign + "i.sat", "", t));
        all.add(
            cast("fpto" + sign + "i", t, integer)
                .poisonWhen(
                    "%%x = call %s @llvm.fpto%si.sat(%s %%a)".formatted(integer, sign, t),
                    "%%y = %sext %s %%x to i128".formatted(sign.equals("s") ? "s" : "z", integer),
                    "%z = call i128 @llvm.fptosi.sat(" + t + " %a)",
                    "%far = icmp ne i128 %y, %z",
                    "%nan = fcmp uno " + t + " %a, %a",
                    "%p = or i1 %far, %nan"));
      }
    }
    for (String name : words("lrint llrint lround llround")) {
      all.add(intrinsic("i64", name, "", t));
    }
  }

  private void constrained() {
    String prefix = "experimental.constrained.";
    String strict = ", metadata !\"fpexcept.strict\"";
    String dynamic = ", metadata !\"round.dynamic\"" + strict;
    all.addAll(
        List.of(
            intrinsic("double", prefix + "fdiv.f64", dynamic, "double", "double"),
            intrinsic("float", prefix + "fma.f32", dynamic, "float", "float", "float"),
            intrinsic("float", prefix + "fptrunc.f32.f64", dynamic, "double"),
            intrinsic("double", prefix + "floor.f64", strict, "double"),
            intrinsic(
                "i1", prefix + "fcmps.f64", ", metadata !\"ole\"" + strict, "double", "double")));
  }

  private void predicated() {
    String every = ", <4 x i1> splat (i1 true), i32 4";
    String integers = "<4 x i32>";
    String floats = "<4 x float>";
    all.addAll(
        List.of(
            intrinsic(integers, "vp.mul.v4i32", every, integers, integers),
            intrinsic(integers, "vp.sadd.sat.v4i32", every, integers, integers),
            intrinsic(integers, "vp.ctlz.v4i32", ", i1 false" + every, integers),
            intrinsic(
                "<4 x i1>", "vp.icmp.v4i32", ", metadata !\"slt\"" + every, integers, integers),
            intrinsic(floats, "vp.fadd.v4f32", every, floats, floats),
            intrinsic(floats, "vp.sitofp.v4f32.v4i32", every, integers),
            intrinsic("i32", "vp.reduce.add.v4i32", ", i32 3", "i32", integers, "<4 x i1>"),
            intrinsic(integers, "vp.merge.v4i32", ", i32 2", "<4 x i1>", integers, integers)));
  }

  private void x86() {
    String floats = "<4 x float>";
    String doubles = "<2 x double>";
    String bytes = "<16 x i8>";
    String words = "<8 x i16>";
    String integers = "<4 x i32>";
    all.addAll(
        List.of(
            intrinsic("i32", "x86.sse2.pmovmskb.128", "", bytes),
            intrinsic("i32", "x86.sse.movmsk.ps", "", floats),
            intrinsic(integers, "x86.sse2.pmadd.wd", "", words, words),
            intrinsic(bytes, "x86.sse2.packuswb.128", "", words, words),
            intrinsic(floats, "x86.sse.max.ps", "", floats, floats),
            intrinsic(doubles, "x86.sse2.min.pd", "", doubles, doubles),
            intrinsic(integers, "x86.sse2.cvtps2dq", "", floats),
            intrinsic(integers, "x86.sse2.cvttps2dq", "", floats)));
  }

  private void rearrangements() {
    String four = "<4 x i32>";
    String eight = "<8 x i32>";
    String mask = "<4 x i1>";
    all.addAll(
        List.of(
            intrinsic(four, "vector.reverse", "", four),
            intrinsic(four, "vector.splice.left", ", i32 1", four, four),
            intrinsic(four, "vector.splice.right", ", i32 1", four, four),
            intrinsic(four, "vector.extract", ", i64 4", eight),
            intrinsic(eight, "vector.insert", ", i64 4", eight, four),
            intrinsic(eight, "vector.interleave2", "", four, four),
            intrinsic("{ " + four + ", " + four + " }", "vector.deinterleave2", "", eight),
            intrinsic(four, "experimental.vector.compress", "", four, mask, four),
            intrinsic("i32", "experimental.vector.extract.last.active", "", four, mask, "i32"),
            intrinsic("i32", "experimental.cttz.elts", ", i1 false", mask),
            intrinsic("<8 x i1>", "get.active.lane.mask", "", "i8", "i8"),
            Operation.of(four, "select <4 x i1> %a, <4 x i32> %b, <4 x i32> %c", mask, four, four),
            Operation.of(
                four,
                "shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 7, i32 0, i32 4, i32 2>",
                four,
                four),
            cast("bitcast", four, "<2 x double>"),
            cast("bitcast", "<8 x i1>", "i8"),
            cast("bitcast", "i80", "<5 x half>")));
  }

  private static String[] overflow(String op, String extend, String t, String wide) {
    return new String[] {
      "%%x = %s %s %%a to %s".formatted(extend, t, wide),
          "%%y = %s %s %%b to %s".formatted(extend, t, wide),
      "%%exact = %s %s %%x, %%y".formatted(op, wide),
          "%%cut = trunc %s %%exact to %s".formatted(wide, t),
      "%%back = %s %s %%cut to %s".formatted(extend, t, wide),
          "%p = icmp ne " + wide + " %back, %exact"
    };
  }

  private static Operation binary(String op, String t) {
    return Operation.of(t, op + " " + t + " %a, %b", t, t);
  }

  private static Operation cast(String op, String from, String to) {
    return Operation.of(to, op + " " + from + " %a to " + to, from);
  }

  private static String constant(String shape, String lane, int value) {
    return shape.startsWith("<") ? "splat (" + lane + " " + value + ")" : String.valueOf(value);
  }

  private static int bitsOf(String type) {
    return FloatFormat.valueOf(type.toUpperCase(Locale.ROOT)).width();
  }

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }
}
