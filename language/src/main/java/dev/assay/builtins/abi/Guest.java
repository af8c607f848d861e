package dev.assay.builtins.abi;

import dev.assay.arith.Flags;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.IntOp;
import dev.assay.arith.NarrowInt;
import dev.assay.arith.WideInt;
import dev.assay.builtins.format.Lookahead;
import dev.assay.ir.FloatType;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.IntType;
import dev.assay.ir.Names;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Contents;
import dev.assay.runtime.ExternalCall;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Memory;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/**
 * The guest's memory and code in C's terms, for one run. Every access is checked as the guest's own
 * would be. Byte strings are Java strings with one character per byte.
 */
public final class Guest {
  private final Machine machine;
  private final Memory memory;
  private final Platform platform;
  private final Routines library;

  /** Whether words are as an {@link Allocation} reads and writes them itself. */
  private final boolean usualWords;

  private final RandomGenerator entropy;
  private final Map<String, Pointer> objects = new HashMap<>();
  private final Map<String, Pointer> literals = new HashMap<>();

  private int catchers;

  public Guest(Machine machine, Routines library) {
    this.library = library;
    this.usualWords =
        !machine.layout().isBigEndian()
            && List.of(32, 64).contains(machine.layout().pointerBits(0));
    this.machine = machine;
    this.entropy = new SplittableRandom(machine.settings().seed());
    this.memory = machine.memory();
    this.platform = Platform.of(machine.program().module());
  }

  public Machine machine() {
    return machine;
  }

  public Memory memory() {
    return memory;
  }

  public Platform platform() {
    return platform;
  }

  /** What stands for the system's randomness. It follows the run's seed. */
  public RandomGenerator entropy() {
    return entropy;
  }

  /** What {@code argv[0]} holds. */
  public String programName() {
    return Names.encode(machine.program().module().name());
  }

  /** An object for the library's own use during one call, which has no address. */
  public static Pointer scratch(int size, String name) {
    return new Allocation(Allocation.Kind.LIBRARY, 0, size, name).start();
  }

  /** The address {@code index} words past {@code base}. */
  public Pointer word(Pointer base, long index) {
    return base.plus(index * platform.wordBytes());
  }

  /** Whether 1, 2, 4 or 8 bytes hold a plain number that can be read with no more checks. */
  public boolean isPlain(Pointer place, int bytes) {
    return isDirect()
        && place.object().canRead(place.offset(), bytes)
        && place.object().isPlain(place.offset(), bytes);
  }

  /** {@code bits} is 8, 16, 32 or 64, as for {@link #store}. */
  public long load(Pointer place, int bits) {
    return isPlain(place, bits / 8)
        ? place.object().read(place.offset(), bits / 8)
        : (Long) loadDefined(place, new IntType(bits));
  }

  /** As {@link #load}, for a field that callers may leave unset. */
  public long loadFrozen(Pointer place, int bits) {
    Type type = new IntType(bits);
    return (Long)
        machine
            .choices()
            .require(
                machine.choices().freeze(type, memory.load(place, type, 1)),
                "a value that the library read");
  }

  public int loadInt(Pointer place) {
    return (int) load(place, 32);
  }

  public long loadWord(Pointer place) {
    return load(place, platform.wordBits());
  }

  public long loadSignedWord(Pointer place) {
    return NarrowInt.signed(loadWord(place), platform.wordBits());
  }

  public Pointer loadPointer(Pointer place) {
    int bytes = platform.wordBytes();
    if (isDirect()
        && place.object().canRead(place.offset(), bytes)
        && memory.contents().isWord(place.offset(), bytes)
        && place.object().holdsPointer(place.offset(), bytes)) {
      return place.object().readPointer(place.offset(), bytes);
    }
    return isPlain(place, bytes) && loadWord(place) == 0
        ? Pointer.NULL
        : (Pointer) loadDefined(place, Type.PTR);
  }

  public void store(Pointer place, int bits, long value) {
    if (canWrite(place, bits / 8)) {
      place.object().write(place.offset(), bits / 8, value);
      if (place.object().hasStates()) {
        place.object().markPlain(place.offset(), bits / 8);
      }
    } else {
      memory.store(place, new IntType(bits), NarrowInt.truncate(value, bits), 1);
    }
  }

  public void storeInt(Pointer place, long value) {
    store(place, 32, value);
  }

  public void storeWord(Pointer place, long value) {
    store(place, platform.wordBits(), value);
  }

  public void storePointer(Pointer place, Pointer value) {
    int bytes = platform.wordBytes();
    if (canWrite(place, bytes) && memory.contents().isWord(place.offset(), bytes)) {
      place.object().writePointer(place.offset(), bytes, value);
    } else {
      memory.store(place, Type.PTR, value, 1);
    }
  }

  public void storeFloat(Pointer place, FloatFormat format, WideInt bits) {
    memory.store(place, new FloatType(format), Values.of(bits), 1);
  }

  /** The address, for printing. That exposes its object, since the text can be read back. */
  public long expose(Pointer pointer) {
    return (Long)
        machine
            .choices()
            .require(
                machine.addresses().toInteger(pointer, platform.wordBits(), true), "an address");
  }

  public void clear(Pointer place, long size) {
    memory.fill(place, 0L, size);
  }

  public String string(Pointer start) {
    return string(start, -1);
  }

  /** The text before the first zero byte, of at most {@code limit} (unsigned) bytes. */
  public String string(Pointer start, long limit) {
    return text(memory.readString(start, limit));
  }

  /** Bytes that must all be defined. */
  public String bytes(Pointer start, long count) {
    return text(memory.readBytes(start, count));
  }

  /**
   * Bytes that are only passed on, such as a struct with its padding, so undefined ones are frozen.
   */
  public byte[] frozenBytes(Pointer start, long count) {
    Pointer place = memory.check(start, count, 1, false);
    if (count == 0
        || Contents.plainRun(place.object(), (int) place.offset(), (int) count) == count) {
      return memory.readBytes(place, count);
    }
    byte[] bytes = new byte[(int) count];
    for (int i = 0; i < count; i++) {
      bytes[i] = (byte) loadFrozen(place.plus(i), 8);
    }
    return bytes;
  }

  /** As {@link #string}, for {@code wchar_t}. In the C locale only ASCII has a narrow form. */
  public String wideString(Pointer start, long limit) {
    StringBuilder text = new StringBuilder();
    for (Pointer next = start; text.length() != limit && loadInt(next) != 0; next = next.plus(4)) {
      text.append(narrowed(load(next, 32)));
    }
    return text.toString();
  }

  public static String narrowed(long wide) {
    if (wide > 0x7f) {
      throw Fault.unsupported("wide characters outside ASCII in narrow text");
    }
    return String.valueOf((char) wide);
  }

  /** A string that is read no further than it is looked at. */
  public Lookahead lookahead(Pointer start) {
    return index -> {
      int next = memory.readByte(start, index);
      return next == 0 ? Lookahead.END : next;
    };
  }

  public void write(Pointer place, String text) {
    memory.writeBytes(place, encode(text));
  }

  public void writeString(Pointer place, String text) {
    write(place, text.concat("\0"));
  }

  /** As {@code malloc}. */
  public Pointer allocate(long size) {
    return allocate(size, 16, false);
  }

  public Pointer allocate(long size, long alignment, boolean zeroed) {
    Pointer block = machine.heap().allocate(size, alignment, zeroed);
    if (block.isNull()) {
      setErrno(Errno.ENOMEM);
    }
    return block;
  }

  /** As {@code strdup}. */
  public Pointer duplicate(String text) {
    Pointer copy = allocate(text.length() + 1L);
    if (!copy.isNull()) {
      writeString(copy, text);
    }
    return copy;
  }

  /** The library's own object of this name, which {@code fill} sets up when it is first wanted. */
  public Pointer object(String name, int size, Consumer<Pointer> fill) {
    Pointer object = objects.get(name);
    if (object == null) {
      object = machine.heap().allocateForLibrary(size, name);
      objects.put(name, object);
      fill.accept(object);
    }
    return object;
  }

  public Pointer object(String name, int size) {
    return object(name, size, _ -> {});
  }

  /** A constant string that lasts for the run. */
  public Pointer literal(String text) {
    Pointer literal = literals.get(text);
    if (literal == null) {
      literal = machine.heap().allocateForLibrary(text.length() + 1, "holding a library string");
      Contents.writeBytes(literal.object(), 0, encode(text), 0, text.length());
      literal.object().makeConstant();
      literals.put(text, literal);
    }
    return literal;
  }

  /** The address of a function, whether or not the module mentions it. */
  public Pointer function(String name) {
    GlobalValue declared = machine.program().module().global(name);
    if (declared != null) {
      return (Pointer) machine.program().valueOf(declared);
    }
    return objects.computeIfAbsent(
        name,
        _ -> {
          long address = machine.heap().allocateForLibrary(1, name).address();
          return new Allocation(Allocation.Kind.FUNCTION, address, 0, name).start();
        });
  }

  /** The address of a library variable, whether or not the module mentions it. */
  public Pointer variable(String name) {
    GlobalValue declared = machine.program().module().global(name);
    if (declared != null) {
      return (Pointer) machine.program().valueOf(declared);
    }
    Variable variable = Objects.requireNonNull(library.variable(name), name);
    return object(name, variable.size(), variable.fill());
  }

  /** Runs work whose exceptions the caller catches. */
  public <T> T catching(Supplier<T> work) {
    catchers++;
    try {
      return work.get();
    } finally {
      catchers--;
    }
  }

  /** Whether a routine in progress catches every exception. */
  public boolean isCatching() {
    return catchers > 0;
  }

  /** Fills the module's own object for a library variable. */
  public void initialize(Variable variable, Allocation object) {
    // The module may have declared it constant, so it is built elsewhere.
    Allocation draft =
        new Allocation(
            Allocation.Kind.LIBRARY, object.base(), object.size(), object.origin(), true);
    variable.fill().accept(draft.start());
    memory.contents().copy(object, 0, draft, 0, object.size());
  }

  /** Calls a function that takes pointers only. A result must be defined. */
  public Object call(Pointer function, Type result, Pointer... arguments) {
    Type[] parameters = new Type[arguments.length];
    Arrays.fill(parameters, Type.PTR);
    return call(
        function,
        FunctionType.of(result, parameters),
        Arrays.copyOf(arguments, arguments.length, Object[].class));
  }

  public Object call(Pointer function, FunctionType type, Object... arguments) {
    Routine own =
        function.offset() == 0
                && function.object().kind() == Allocation.Kind.FUNCTION
                && function.object().origin() instanceof String name
            ? library.find(name)
            : null;
    Object value =
        own == null
            ? machine.program().call(function, type, arguments)
            : own.call(
                new Arguments(
                    machine,
                    new ExternalCall(function.object(), type, type.parameters(), null),
                    arguments));
    return Values.isPlainScalar(value)
        ? value
        : machine.choices().require(value, "the result of a callback");
  }

  /**
   * Calls a destructor or handler. On 32-bit Arm these return {@code this}, and elsewhere nothing.
   */
  public void callDiscardingResult(Pointer function, Pointer... arguments) {
    boolean returnsThis =
        function.object().origin() instanceof Function callee
            && callee.functionType().result() instanceof PointerType;
    call(function, returnsThis ? Type.PTR : Type.VOID, arguments);
  }

  public Pointer errno() {
    return object("errno", 4);
  }

  public void setErrno(Errno error) {
    // Straight into the object: attributes such as memory(argmem: read) do not speak of errno.
    memory.contents().write(errno().object(), 0, Type.I32, (long) error.number());
  }

  /** What {@code strerror} gives for the present {@code errno}. */
  public String errorMessage() {
    return Errno.describe(loadInt(errno()));
  }

  /** Sets {@code errno}, and gives the -1 that most functions then return. */
  public int fail(Errno error) {
    setErrno(error);
    return -1;
  }

  public static String text(byte[] bytes) {
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  public static byte[] encode(String text) {
    return text.getBytes(StandardCharsets.ISO_8859_1);
  }

  /** The product of two unsigned sizes, or a size that nothing can have. */
  public static long product(long count, long size) {
    return IntOp.MUL.isPoison(count, size, 64, Flags.NUW) ? -1 : count * size;
  }

  private boolean canWrite(Pointer place, int bytes) {
    return isDirect()
        && place.object().isWritable()
        && place.object().canRead(place.offset(), bytes);
  }

  private boolean isDirect() {
    return usualWords && !memory.isWatched();
  }

  private Object loadDefined(Pointer place, Type type) {
    Object value = memory.load(place, type, 1);
    return Values.isPlainScalar(value)
        ? value
        : machine.choices().require(value, "a value that the library read from " + place.object());
  }
}
