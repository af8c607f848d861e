package dev.assay.specialize;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.memory.ByteArraySupport;
import dev.assay.specialize.Operation.Effect;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Truffle's {@link ByteArraySupport} as a bounds check followed by the JVM's own access, where the
 * JVM exports that. HotSpot would otherwise inline six methods for each access, and soon give up.
 * The check is left out only where the path has just made one that covers it.
 */
final class ByteAccess {
  private static final String PACKAGE = "jdk.internal.misc";

  private static final Set<String> METHODS =
      Set.of(
          "getByte", "getShort", "getInt", "getLong", "putByte", "putShort", "putInt", "putLong");

  /** Null unless the JVM was told to export the package. */
  static final @Nullable ByteAccess RAW =
      Object.class.getModule().isExported(PACKAGE, ByteAccess.class.getModule())
          ? new ByteAccess()
          : null;

  /** Questions about an offset, whose answer is how many bytes from there are in bounds. */
  private enum Bounds {
    WITHIN,
    WITHIN_SOME_ARRAY
  }

  private final Known unsafe;
  private final Known firstElement;

  private ByteAccess() {
    try {
      Class<?> type = Class.forName(PACKAGE + ".Unsafe");
      this.unsafe = Known.ofObject(type.getMethod("getUnsafe").invoke(null));
      this.firstElement =
          Known.of(long.class, type.getField("ARRAY_BYTE_BASE_OFFSET").get(null), 0);
    } catch (ReflectiveOperationException e) {
      throw new CannotSpecialize(e);
    }
  }

  /** Inlined in place of {@link ByteArraySupport#inBounds(byte[], long, long)}. */
  static boolean inBounds(Object support, byte[] bytes, long offset, long count) {
    return count >= 1 && offset >= 0 && offset <= bytes.length - count;
  }

  /** Inlined before each access. The interpreter repeats one that fails, and throws. */
  static void check(Object support, byte[] bytes, long offset, long count) {
    if (!inBounds(support, bytes, offset, count)) {
      CompilerDirectives.transferToInterpreter();
    }
  }

  /** Inlined in place of {@link #check} where the offset is known not to be negative. */
  static void checkEnd(byte[] bytes, long offset, long count) {
    if (offset > bytes.length - count) {
      CompilerDirectives.transferToInterpreter();
    }
  }

  /** Notes that {@code count} bytes at the offset lie in the array. */
  static void learn(Path path, Term array, Term offset, Term count) {
    if (count instanceof Known) {
      path.learn(Facts.question(Bounds.WITHIN, List.of(array, offset)), count);
      path.learn(Facts.question(Bounds.WITHIN_SOME_ARRAY, List.of(offset)), count);
    }
  }

  /** Makes the path go on only if the access is in bounds, and says whether it goes on. */
  static boolean require(Specializer specializer, Path path, List<Term> arguments, Known size) {
    Term array = arguments.get(1);
    Term offset = arguments.get(2);
    // A wide access is checked as a whole, and then made a word at a time from its start.
    Term start = offset;
    long end = size.number();
    if (extent(path, Bounds.WITHIN_SOME_ARRAY, List.of(offset)) < 0
        && offset instanceof Operation sum
        && sum.what == Opcode.LADD
        && sum.inputs.getLast() instanceof Known step
        && step.number() >>> Short.SIZE == 0) {
      start = sum.inputs.getFirst();
      end += step.number();
    }
    if (extent(path, Bounds.WITHIN, List.of(array, start)) >= end) {
      return true;
    }

    long whole = extent(path, Bounds.WITHIN_SOME_ARRAY, List.of(start));
    List<Term> range =
        whole >= end
            ? List.of(array, start, Known.ofLong(whole))
            : List.of(arguments.getFirst(), array, offset, size);
    MethodCode check =
        ClassCode.of(ByteAccess.class).method(whole >= end ? "checkEnd" : "check", range.size());
    List<Path> passed = new Inlining(specializer, check, range, path.block, path.progress).returned;
    if (passed.isEmpty()) {
      return false;
    }
    path.block = passed.getFirst().block;
    path.progress = passed.getFirst().progress;
    learn(path, array, range.get(range.size() - 2), range.getLast());
    return true;
  }

  private static long extent(Path path, Bounds kind, List<Term> operands) {
    return path.progress.facts().answer(Facts.question(kind, operands)) instanceof Known count
        ? count.number()
        : -1;
  }

  /** The size of what a method such as {@code getInt} or {@code putInt} accesses. */
  static Known sizeOf(MethodCode method) {
    Class<?> unit =
        method.type.returnType() == void.class
            ? method.type.lastParameterType()
            : method.type.returnType();
    return Known.ofLong(
        unit == byte.class ? 1 : unit == short.class ? 2 : unit == int.class ? 4 : 8);
  }

  /** Whether the call is one of the little-endian accesses at a long offset. */
  static boolean replaces(MethodCode method, List<Term> arguments) {
    return METHODS.contains(method.name)
        && method.type.parameterType(1) == long.class
        && arguments.getFirst().equals(Known.ofObject(ByteArraySupport.littleEndian()))
        && java.nio.ByteOrder.nativeOrder() == java.nio.ByteOrder.LITTLE_ENDIAN;
  }

  /** The access alone, for a path that has passed {@link #check}. */
  Term access(Path path, MethodCode method, List<Term> arguments) {
    List<Term> inputs = new ArrayList<>(arguments);
    inputs.set(0, unsafe);
    inputs.set(
        2,
        path.block.add(
            Operation.pure(
                long.class, List.of(arguments.get(2), firstElement), CodeBuilder::ladd)));
    MethodTypeDesc type =
        MethodTypeDesc.ofDescriptor(
            method.type.changeParameterType(0, Object.class).descriptorString());
    Class<?> result = method.type.returnType();
    return path.block.add(
        new Operation(
            result,
            result == void.class ? Effect.WRITES : Effect.READS,
            inputs,
            List.of(Object.class, byte[].class, long.class, Object.class),
            code -> code.invokevirtual(Access.describe(unsafe.type()), method.name, type)));
  }
}
