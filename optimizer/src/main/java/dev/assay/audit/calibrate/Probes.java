package dev.assay.audit.calibrate;

import dev.assay.target.MachineType;
import dev.assay.target.Operation;
import dev.assay.target.PriceKey;
import dev.assay.target.RegisterClass;
import dev.assay.target.Setting;
import dev.assay.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a probe for each operation on each type that fits a target's registers. */
final class Probes {
  /** What the probes refer to. */
  static final String DECLARATIONS =
      "@global = dso_local global i32 0\ndeclare dso_local void @callee()\n";

  private static final String TWO_WAYS =
      """
      br i1 %c, label %yes, label %no
      yes:
      call void asm sideeffect "", ""()
      ret void
      no:
      call void asm sideeffect " ", ""()
      ret void\
      """;

  private static final int MIN_VECTOR_BITS = 32;
  private static final int LOW_BITS = 128;

  private final MachineType word;
  private final List<MachineType> types = new ArrayList<>();

  Probes(Target target) {
    word = MachineType.integer(target.get(Setting.REGISTER_BITS));
    for (int bits = Byte.SIZE; bits <= Math.max(Long.SIZE, 2 * word.bits()); bits *= 2) {
      types.add(MachineType.integer(bits));
    }
    types.addAll(List.of(MachineType.floating(Float.SIZE), MachineType.floating(Double.SIZE)));
    for (MachineType lane : List.copyOf(types)) {
      for (int lanes = 2;
          lane.bits() <= Long.SIZE && lanes * lane.bits() <= target.get(Setting.VECTOR_BITS);
          lanes *= 2) {
        if (lanes * lane.bits() >= MIN_VECTOR_BITS) {
          types.add(lane.withLanes(lanes));
        }
      }
    }
  }

  /** The add of two registers, which the other throughputs are measured against. */
  PriceKey basic() {
    return new PriceKey(Operation.ADD, word);
  }

  List<Probe> all() {
    List<Probe> probes = new ArrayList<>();
    for (Operation operation : Operation.values()) {
      if (operation.domain() == Operation.Domain.NONE) {
        Optional.ofNullable(untyped(new PriceKey(operation))).ifPresent(probes::add);
      }
      for (MachineType type : types) {
        if (operation.domain() == Operation.Domain.CAST) {
          types.stream()
              .filter(result -> isCast(operation, type, result))
              .forEach(
                  result -> probes.add(cast(new PriceKey(operation, type, result), type, result)));
        } else if (operation.domain().contains(type)) {
          Optional.ofNullable(typed(new PriceKey(operation, type), type)).ifPresent(probes::add);
        }
      }
    }

    return probes;
  }

  private @Nullable Probe untyped(PriceKey key) {
    return switch (key.operation()) {
      case TRANSFER -> function(key, "i32", "float %a", "%r = bitcast float %a to i32");
      case ATOMIC ->
          function(key, "i32", "ptr %p, i32 %a", "%r = atomicrmw add ptr %p, i32 %a seq_cst");
      case FENCE -> new Probe(key, "void @probe()", "fence seq_cst\nret void");
      case COPY ->
          new Probe(key, "ptr @probe(ptr %a, ptr %b)", "ret ptr %b").reading(Probe.Part.FIRST);
      case GLOBAL -> new Probe(key, "ptr @probe()", "ret ptr @global");
      case JUMP ->
          new Probe(key, "void @probe()", "br label %again\nagain:\nbr label %again")
              .reading(Probe.Part.FIRST);
      case BRANCH -> condition(key, word, "icmp ult", "%b").reading(Probe.Part.LAST_OF_ENTRY);
      case CALL ->
          new Probe(key, "void @probe()", "call void @callee()\nret void").reading(Probe.Part.CALL);
      case RET -> new Probe(key, "void @probe()", "ret void").reading(Probe.Part.FIRST);
      default -> null;
    };
  }

  private @Nullable Probe typed(PriceKey key, MachineType type) {
    String name = key.operation().keyword();
    String t = spell(type);
    return switch (key.operation()) {
      // To suit the calling convention x86 makes an add a lea, which is not what most adds become.
      case ADD -> operator(key, type, (type.isVector() ? "add" : "sub") + " T %a, %b");
      // Alone, x86 does these in the floating-point unit, which integer code would not.
      case AND, OR, XOR ->
          type.isVector()
              ? function(
                      key,
                      t,
                      parameters(key, type, "abc"),
                      "%s = add " + t + " %a, %b\n%r = " + name + " " + t + " %s, %c")
                  .beyond(new PriceKey(Operation.ADD, type))
              : operator(key, type, name + " T %a, %b");
      case SUB, MUL, SHL, LSHR, ASHR, UDIV, SDIV, UREM, SREM, FADD, FSUB, FMUL, FDIV, FREM ->
          operator(key, type, name + " T %a, %b");
      case SHL_CONST, LSHR_CONST, ASHR_CONST ->
          operator(key, type, name.replace(".const", "") + " T %a, " + constant(type, "5"));
      case UDIV_CONST, SDIV_CONST, UREM_CONST, SREM_CONST ->
          operator(key, type, name.replace(".const", "") + " T %a, " + constant(type, "10"));
      case SDIV_POW2, SREM_POW2 ->
          operator(key, type, name.replace(".pow2", "") + " T %a, " + constant(type, "8"));
      case FNEG -> operator(key, type, "fneg T %a");
      case ICMP, FCMP ->
          type.isVector()
              ? mask(key, type)
              : condition(key, type, type.floating() ? "fcmp olt" : "icmp ult", "%b");
      case ICMP_ZERO -> condition(key, type, "icmp eq", "0");
      case ICMP_VALUE ->
          function(
              key,
              "i32",
              parameters(key, type, "ab"),
              "%c = icmp ult " + t + " %a, %b\n%r = zext i1 %c to i32");
      case SELECT -> select(key, type);
      case LOAD -> function(key, t, "ptr %p", "%r = load " + t + ", ptr %p");
      case STORE ->
          new Probe(
              key, "void @probe(ptr %p, " + t + " %a)", "store " + t + " %a, ptr %p\nret void");
      case CONSTANT -> literal(key, type);
      case ABS, CTLZ, CTTZ -> intrinsic(key, type, name, "T %a, i1 true");
      case CTPOP, BITREVERSE, FABS, SQRT -> intrinsic(key, type, name, "T %a");
      case BSWAP -> type.bits() == Byte.SIZE ? null : intrinsic(key, type, name, "T %a");
      case SMINMAX, UMINMAX -> intrinsic(key, type, name.replace("min", ""), "T %a, T %b");
      case SSAT, USAT -> intrinsic(key, type, name.charAt(0) + "add.sat", "T %a, T %b");
      case COPYSIGN -> intrinsic(key, type, name, "T %a, T %b");
      case FMINMAX -> intrinsic(key, type, "maxnum", "T %a, T %b");
      case FROUND -> intrinsic(key, type, "floor", "T %a");
      case FMA, FMULADD -> intrinsic(key, type, name, "T %b, T %c, T %a");
      case FUNNEL -> intrinsic(key, type, "fshl", "T %a, T %a, T %b");
      case ROTATE_CONST -> intrinsic(key, type, "fshl", "T %a, T %a, T " + constant(type, "5"));
      case ADD_OVERFLOW, MUL_OVERFLOW ->
          function(
              key,
              "{" + t + ", i1}",
              parameters(key, type, "ab"),
              "%r = call {"
                  + t
                  + ", i1} @llvm.u"
                  + name.replace(".", ".with.")
                  + "("
                  + t
                  + " %a, "
                  + t
                  + " %b)");
      default -> onLanes(key, type);
    };
  }

  private @Nullable Probe onLanes(PriceKey key, MachineType type) {
    int n = type.lanes();
    boolean hasHighLanes = type.totalBits() > LOW_BITS;
    return switch (key.operation()) {
      case SHUFFLE_BROADCAST -> shuffle(key, type, _ -> 0);
      case SHUFFLE_REVERSE -> shuffle(key, type, i -> n - 1 - i);
      case SHUFFLE_SELECT -> shuffle(key, type, i -> i + i % 2 * n);
      case SHUFFLE_INTERLEAVE -> shuffle(key, type, i -> i / 2 + i % 2 * n);
      case SHUFFLE_ONE -> shuffle(key, type, i -> (3 * i + 1) % n);
      case SHUFFLE_TWO -> shuffle(key, type, i -> n == 2 ? i + 1 : (5 * i + 1) % (2 * n));
      case SUBVECTOR_EXTRACT -> shuffle(key, type, i -> i < n / 2 ? i + n / 2 : -1);
      case SUBVECTOR_INSERT -> shuffle(key, type, i -> i < n / 2 ? i : i + n / 2);
      case INSERT_FIRST -> insert(key, type, 0);
      case INSERT_LOW -> insert(key, type, 1);
      case INSERT_HIGH -> hasHighLanes ? insert(key, type, n - 1) : null;
      case EXTRACT_FIRST -> extract(key, type, 0);
      case EXTRACT_LOW -> extract(key, type, 1);
      case EXTRACT_HIGH -> hasHighLanes ? extract(key, type, n - 1) : null;
      case EXTRACT_ZEXT, EXTRACT_SEXT ->
          type.bits() < word.bits() ? extractAndExtend(key, type) : null;
      case REDUCE_ADD -> reduce(key, type, "add");
      case REDUCE_MINMAX -> reduce(key, type, "smax");
      // Whether there is such an instruction is for the instruction set's file to say.
      case MASKED_LOAD -> null;
      default -> throw new IllegalArgumentException("no probe for " + key);
    };
  }

  private static boolean isCast(Operation operation, MachineType from, MachineType to) {
    return from.lanes() == to.lanes()
        && switch (operation) {
          case TRUNC -> !from.floating() && !to.floating() && from.bits() > to.bits();
          case ZEXT, SEXT -> !from.floating() && !to.floating() && from.bits() < to.bits();
          case FPTRUNC -> from.floating() && to.floating() && from.bits() > to.bits();
          case FPEXT -> from.floating() && to.floating() && from.bits() < to.bits();
          case FPTOSI, FPTOUI -> from.floating() && !to.floating();
          default -> !from.floating() && to.floating();
        };
  }

  private static Probe cast(PriceKey key, MachineType from, MachineType to) {
    String parameter = to.floating() ? parameters(key, from, "a") : spell(from) + " %a";
    return function(
        key,
        spell(to),
        parameter,
        "%r = " + key.operation().keyword() + " " + spell(from) + " %a to " + spell(to));
  }

  private static Probe operator(PriceKey key, MachineType type, String instruction) {
    return function(
        key,
        spell(type),
        parameters(key, type, "abc"),
        "%r = " + instruction.replace("T", spell(type)));
  }

  private static Probe intrinsic(PriceKey key, MachineType type, String name, String arguments) {
    return operator(key, type, "call T @llvm." + name + "(" + arguments + ")");
  }

  private static Probe condition(PriceKey key, MachineType type, String compare, String right) {
    return new Probe(
            key,
            "void @probe(" + parameters(key, type, "ab") + ")",
            "%c = " + compare + " " + spell(type) + " %a, " + right + "\n" + TWO_WAYS)
        .reading(Probe.Part.CONDITION);
  }

  private static String compare(MachineType type) {
    return (type.floating() ? "fcmp olt " : "icmp sgt ") + spell(type);
  }

  private static Probe mask(PriceKey key, MachineType type) {
    String result = spell(new MachineType(false, type.bits(), type.lanes()));
    return function(
        key,
        result,
        parameters(key, type, "ab"),
        "%m = " + compare(type) + " %a, %b\n%r = sext <" + type.lanes() + " x i1> %m to " + result);
  }

  private Probe select(PriceKey key, MachineType type) {
    boolean inWords = type.registerClass() == RegisterClass.INTEGER;
    if (inWords && type.bits() > word.bits()) {
      // Two such operands fill the argument registers of some targets, so test half of one.
      String halves = "%c = trunc T %a to W\n%m = icmp eq W %c, 7\n%r = select i1 %m, T %a, T %b";
      return function(
              key,
              spell(type),
              parameters(key, type, "ab"),
              halves.replace("T", spell(type)).replace("W", spell(word)))
          .beyond(new PriceKey(Operation.ICMP, word));
    }
    MachineType compared = inWords ? word : type;
    String condition = type.isVector() ? "<" + type.lanes() + " x i1>" : "i1";
    String body =
        "%m = "
            + compare(compared)
            + " %c, %d\n%r = select "
            + condition
            + " %m, "
            + spell(type)
            + " %a, "
            + spell(type)
            + " %b";
    return function(
            key,
            spell(type),
            parameters(key, type, "ab") + ", " + parameters(key, compared, "cd"),
            body)
        .beyond(new PriceKey(type.floating() ? Operation.FCMP : Operation.ICMP, compared));
  }

  private @Nullable Probe literal(PriceKey key, MachineType type) {
    if (type.registerClass() != RegisterClass.INTEGER) {
      return new Probe(
          key,
          spell(type) + " @probe()",
          "ret " + spell(type) + " " + constant(type, type.floating() ? "1234.5" : "77"));
    }
    // Each value needs all the bits of its type.
    String result = type.bits() == Long.SIZE ? "i64" : "i32";
    return type.bits() > Long.SIZE
        ? null
        : new Probe(
            key,
            result + " @probe()",
            "ret " + result + " " + (0x5e3779b97f4a7c15L >> (Long.SIZE - type.bits())));
  }

  private static Probe shuffle(PriceKey key, MachineType type, IntUnaryOperator source) {
    String mask =
        IntStream.range(0, type.lanes())
            .map(source)
            .mapToObj(lane -> "i32 " + (lane < 0 ? "poison" : lane))
            .collect(Collectors.joining(", "));
    return operator(
        key, type, "shufflevector T %a, T %b, <" + type.lanes() + " x i32> <" + mask + ">");
  }

  private static Probe insert(PriceKey key, MachineType type, int lane) {
    return function(
        key,
        spell(type),
        spell(type) + " %a, " + spell(type.scalar()) + " %b",
        "%r = insertelement " + spell(type) + " %a, " + spell(type.scalar()) + " %b, i32 " + lane);
  }

  private static Probe extract(PriceKey key, MachineType type, int lane) {
    return function(
        key,
        spell(type.scalar()),
        spell(type) + " %a",
        "%r = extractelement " + spell(type) + " %a, i32 " + lane);
  }

  private Probe extractAndExtend(PriceKey key, MachineType type) {
    String extension = key.operation() == Operation.EXTRACT_ZEXT ? "zext " : "sext ";
    String body =
        "%e = extractelement "
            + spell(type)
            + " %a, i32 1\n%r = "
            + extension
            + spell(type.scalar())
            + " %e to "
            + spell(word);
    return function(key, spell(word), spell(type) + " %a", body)
        .beyond(new PriceKey(Operation.EXTRACT_LOW, type));
  }

  private static Probe reduce(PriceKey key, MachineType type, String step) {
    return function(
        key,
        spell(type.scalar()),
        spell(type) + " %a",
        "%r = call "
            + spell(type.scalar())
            + " @llvm.vector.reduce."
            + step
            + "("
            + spell(type)
            + " %a)");
  }

  private static Probe function(PriceKey key, String result, String parameters, String body) {
    return new Probe(key, result + " @probe(" + parameters + ")", body + "\nret " + result + " %r");
  }

  /** Narrow integers arrive extended as the operation needs, since a context rule prices that. */
  private static String parameters(PriceKey key, MachineType type, String names) {
    boolean signed =
        switch (key.operation()) {
          case ASHR,
              ASHR_CONST,
              SDIV,
              SREM,
              SDIV_CONST,
              SREM_CONST,
              SDIV_POW2,
              SREM_POW2,
              ABS,
              SMINMAX,
              SSAT,
              SITOFP ->
              true;
          default -> type.bits() == Integer.SIZE;
        };
    String attribute =
        type.registerClass() != RegisterClass.INTEGER || type.bits() > Integer.SIZE
            ? ""
            : signed ? " signext" : " zeroext";
    return names
        .chars()
        .mapToObj(name -> spell(type) + attribute + " %" + (char) name)
        .collect(Collectors.joining(", "));
  }

  private static String constant(MachineType type, String value) {
    return type.isVector() ? "splat (" + spell(type.scalar()) + " " + value + ")" : value;
  }

  private static String spell(MachineType type) {
    if (type.isVector()) {
      return "<" + type.lanes() + " x " + spell(type.scalar()) + ">";
    }
    return !type.floating() ? type.toString() : type.bits() == Float.SIZE ? "float" : "double";
  }
}
