package dev.assay.validate.run;

import dev.assay.arith.Flags;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.NarrowInt;
import dev.assay.arith.WideInt;
import dev.assay.builtins.Library;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.CallSite;
import dev.assay.ir.FloatType;
import dev.assay.ir.FunctionType;
import dev.assay.ir.IntType;
import dev.assay.ir.Names;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.nodes.fast.ComparisonListener;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.Contents;
import dev.assay.runtime.ExternalCall;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;
import dev.assay.semantics.FloatFreedom;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The functions of the C library that optimizers fold and rewrite into one another, and that
 * therefore have to run. Output becomes an event with the bytes written, whichever function writes
 * them.
 */
final class LibraryModels {
  private static final Set<String> COMPUTING =
      Set.of(
          "memcpy",
          "memmove",
          "mempcpy",
          "memccpy",
          "bcopy",
          "memset",
          "bzero",
          "memcmp",
          "bcmp",
          "memchr",
          "memrchr",
          "wcslen",
          "strlen",
          "strnlen",
          "strcpy",
          "stpcpy",
          "strncpy",
          "stpncpy",
          "strlcpy",
          "strlcat",
          "strcat",
          "strncat",
          "strdup",
          "strndup",
          "strcmp",
          "strncmp",
          "strchr",
          "strrchr",
          "strpbrk",
          "strspn",
          "strcspn",
          "strstr",
          "sprintf",
          "snprintf",
          "isdigit",
          "isascii",
          "toascii",
          "abs",
          "labs",
          "llabs",
          "ffs",
          "ffsl",
          "ffsll",
          "atoi",
          "atol",
          "atoll",
          "strtol",
          "strtoul",
          "strtoll",
          "strtoull",
          "htonl",
          "htons",
          "ntohl",
          "ntohs",
          "nan",
          "nanf",
          "qsort");
  private static final Pattern EXACT_MATH =
      Pattern.compile(
          "(fabs|copysign|sqrt|floor|ceil|trunc|round|roundeven|rint|nearbyint|fmod|remainder|fma|ldexp|scalbn|frexp|modf|fdim|logb|nextafter)[fl]?");
  private static final int MAX_OUTPUT = 1 << 16;
  private static final int MAX_REPORTED_BYTES = 16;

  private final Machine machine;
  private final Library library;
  private final ComparisonListener comparisons;

  LibraryModels(Machine machine, Library library, ComparisonListener comparisons) {
    this.comparisons = comparisons;
    this.machine = machine;
    this.library = library;
  }

  /** Null if the callee is to be treated as unknown. */
  @Nullable Model find(ExternalCall call) {
    if (call.declaration() == null
        || (call.site() != null && call.site().has(AttributeKind.NOBUILTIN))) {
      return null;
    }
    String name = call.name().replaceFirst("^__(.*)_chk$", "$1");
    List<Type> types = call.argumentTypes();
    boolean math = !types.isEmpty() && types.getFirst() instanceof FloatType;
    Builtin routine = math || COMPUTING.contains(name) ? library.function(call) : null;
    if (routine == null) {
      return output(call);
    }
    if (call.type().result() instanceof FloatType real) {
      int flags = call.site() == null ? 0 : call.site().instruction().flags();
      boolean exact = EXACT_MATH.matcher(name).matches();
      return (_, arguments) ->
          onFloats(routine, arguments, real.format(), flags, exact, name.matches("fm(in|ax)[fl]?"));
    }
    if (name.endsWith("cmp") && call.type().result() instanceof IntType integer) {
      return (run, arguments) -> {
        Object result = charged(run, routine, arguments);
        reportBytes(call, arguments);
        return ordering(result, integer.bits(), !name.equals("bcmp"));
      };
    }
    return (run, arguments) -> charged(run, routine, arguments);
  }

  /**
   * Tells of the bytes that a routine has just compared, so that the search can make them equal.
   */
  private void reportBytes(ExternalCall call, Object[] arguments) {
    CallSite site = call.site();
    if (site == null
        || !(arguments[0] instanceof Pointer left && arguments[1] instanceof Pointer right)) {
      return;
    }
    long length = arguments.length <= 2 ? -1 : arguments[2] instanceof Long given ? given : 0;
    for (long i = 0; i != length && i < MAX_REPORTED_BYTES; i++) {
      if (!(machine.memory().load(left.plus(i), Type.I8, 1) instanceof Long a
          && machine.memory().load(right.plus(i), Type.I8, 1) instanceof Long b)) {
        return;
      }
      comparisons.compared(site.instruction(), a, b);
      if (!a.equals(b) || (a == 0 && call.name().contains("str"))) {
        return;
      }
    }
  }

  private static Object charged(Run run, Builtin routine, Object[] arguments) {
    run.charge(20);
    return routine.call(arguments);
  }

  private Object onFloats(
      Builtin routine,
      Object[] arguments,
      FloatFormat format,
      int flags,
      boolean exact,
      boolean picksOne) {
    Object irregular = Values.firstIrregular(arguments);
    boolean zeros =
        picksOne
            && irregular == null
            && Stream.of(arguments)
                .map(each -> Values.bits(each, format.width()))
                .anyMatch(bits -> format.isZero(bits) || format.isNaN(bits));
    if (irregular instanceof Poison) {
      return irregular;
    }
    Object result = routine.call(Stream.of(arguments).map(Uncertain::valueOf).toArray());
    if (irregular instanceof Uncertain some) {
      return new Uncertain(
          Uncertain.valueOf(result),
          WideInt.allOnes(format.width()),
          some.isWellDefined() ? some.spread() : Uncertain.Spread.UNKNOWN,
          List.of(),
          some.mayBePoison() || flags != 0,
          some.origin());
    }
    if (Stream.of(arguments)
        .anyMatch(
            each ->
                each instanceof Long bits && format.isNarrow() && format.violates(bits, flags))) {
      return machine.poison("an argument breaks the call's fast-math flags");
    }
    return FloatFreedom.ofRoutine(
        machine, format, zeros ? flags | Flags.AFN : flags, exact || picksOne, result);
  }

  /** Only the sign of the result is promised, and of {@code bcmp}'s only that it is not zero. */
  private Object ordering(Object result, int width, boolean signed) {
    if (!(result instanceof Long bits) || bits == 0) {
      return result;
    }
    return Uncertain.chosen(
            result, signed ? WideInt.signedMax(width) : WideInt.allOnes(width), machine.current())
        .with(new Uncertain.NonZero());
  }

  private @Nullable Model output(ExternalCall call) {
    List<Type> types = call.argumentTypes();
    String shape =
        types.stream()
            .map(type -> type instanceof PointerType ? "p" : Values.isNarrow(type) ? "i" : "?")
            .collect(Collectors.joining());
    if (!(call.type().result() instanceof IntType result) || result.bits() > Long.SIZE) {
      return null;
    }
    Model model =
        switch (call.name() + ":" + shape) {
          case "puts:p" -> (run, a) -> write(run, null, string(a[0]) + "\n");
          case "fputs:pp" -> (run, a) -> write(run, a[1], string(a[0]));
          case "putchar:i" -> (run, a) -> put(run, null, a[0]);
          case "fputc:ip", "putc:ip" -> (run, a) -> put(run, a[1], a[0]);
          case "fwrite:piip" ->
              (run, a) -> {
                long size = number(a[1]) * number(a[2]);
                if ((number(a[1]) | number(a[2])) >>> 31 != 0 || size > MAX_OUTPUT) {
                  throw Fault.limit("too much output");
                }
                write(
                    run,
                    a[3],
                    new String(
                        machine.memory().readBytes(pointer(a[0]), size),
                        StandardCharsets.ISO_8859_1));
                return size == 0 ? 0L : number(a[2]);
              };
          case String other when other.startsWith("printf:p") -> formatted(call, 0);
          case String other when other.startsWith("fprintf:pp") -> formatted(call, 1);
          default -> null;
        };
    return model == null
        ? null
        : (run, arguments) -> NarrowInt.truncate((Long) model.call(run, arguments), result.bits());
  }

  private Model formatted(ExternalCall call, int format) {
    List<Type> types = new ArrayList<>(List.of(Type.PTR, Type.I64));
    types.addAll(call.argumentTypes().subList(format, call.argumentTypes().size()));
    FunctionType type = new FunctionType(Type.I32, types.subList(0, 3), true);
    Builtin snprintf =
        Objects.requireNonNull(
            library.function(
                new ExternalCall(
                    new Allocation(Allocation.Kind.FUNCTION, 0, 0, "snprintf"),
                    type,
                    types,
                    null)));
    return (run, arguments) -> {
      Allocation buffer = new Allocation(Allocation.Kind.LIBRARY, 1, 1024, "output", true);
      Object[] all =
          Stream.concat(
                  Stream.of(buffer.start(), (long) buffer.size()),
                  Stream.of(arguments).skip(format).limit(types.size() - 2))
              .toArray();
      if (Stream.of(arguments)
              .anyMatch(
                  each -> each instanceof Pointer pointer && pointer.object().hasChosenAddress())
          && string(arguments[format]).contains("p")) {
        run.doubt();
      }
      long length = (Long) snprintf.call(all);
      write(
          run,
          format == 0 ? null : arguments[0],
          new String(
              Contents.bytes(buffer),
              0,
              (int) Math.min(length, buffer.size() - 1),
              StandardCharsets.ISO_8859_1));
      return length;
    };
  }

  private long put(Run run, @Nullable Object stream, Object character) {
    write(run, stream, String.valueOf((char) (number(character) & 0xff)));
    return number(character) & 0xff;
  }

  private static long write(Run run, @Nullable Object stream, String bytes) {
    run.charge(30 + bytes.length());
    if (!bytes.isEmpty()) {
      run.trace()
          .emit(
              "output " + Names.quoted(bytes),
              stream == null ? List.of() : List.of(Type.PTR),
              stream == null ? List.of() : List.of(stream));
    }
    return bytes.length();
  }

  private String string(Object argument) {
    return new String(
        machine.memory().readString(pointer(argument), MAX_OUTPUT), StandardCharsets.ISO_8859_1);
  }

  private Pointer pointer(Object argument) {
    return (Pointer) machine.choices().require(argument, "the argument");
  }

  private long number(Object argument) {
    return (Long) machine.choices().require(argument, "the argument");
  }
}
