package dev.assay.runtime;

import dev.assay.ir.DataLayout;
import dev.assay.ir.Instruction;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One guest's state. It belongs to one thread at a time. */
public final class Machine {
  private final Settings settings;
  private final Geometry geometry;
  private final Choices choices;
  private final Addresses addresses;
  private final Memory memory;
  private final Heap heap;
  private final CallStack stack;
  private @Nullable Program program;
  private @Nullable Externals externals;
  @Nullable Instruction current;
  long fuel;

  public Machine(DataLayout layout, Settings settings) {
    int pointerBits = layout.pointerBits(0);
    this.settings = settings;
    this.geometry = new Geometry(layout, settings.vscale());
    this.choices = new Choices(this, settings.tracksChoices(), settings.seed());
    this.addresses = new Addresses(this, settings.strict(), pointerBits);
    this.memory = new Memory(this, geometry);
    this.heap = new Heap(this, pointerBits, settings.limits().heapBytes(), settings.listsHeap());
    this.stack = new CallStack(addresses, pointerBits, settings.limits());
    this.fuel = settings.limits().fuel();
  }

  /** Completes the machine with the two parts that themselves need it. */
  public void connect(Program program, java.util.function.Function<Machine, Externals> outside) {
    this.program = program;
    this.externals = outside.apply(this);
  }

  public Settings settings() {
    return settings;
  }

  public Geometry geometry() {
    return geometry;
  }

  public DataLayout layout() {
    return geometry.layout();
  }

  public Choices choices() {
    return choices;
  }

  public Addresses addresses() {
    return addresses;
  }

  public Memory memory() {
    return memory;
  }

  public Heap heap() {
    return heap;
  }

  public CallStack stack() {
    return stack;
  }

  public Program program() {
    return Objects.requireNonNull(program);
  }

  public Externals externals() {
    return Objects.requireNonNull(externals);
  }

  /** The instruction being executed. It is kept only off the fast path, and during builtins. */
  public @Nullable Instruction current() {
    return current;
  }

  public void setCurrent(@Nullable Instruction instruction) {
    current = instruction;
  }

  /** Poison that the current instruction makes. */
  public Poison poison(String reason) {
    return new Poison(current, reason);
  }

  /** {@code reason} may be asked at any later time. */
  public Poison poison(Supplier<String> reason) {
    return new Poison(current, reason);
  }

  /** The instructions that the run may still execute, if fuel is limited. */
  public long fuel() {
    return fuel;
  }

  public void setFuel(long fuel) {
    this.fuel = fuel;
  }

  /** Forgets the last run, monitors included. Globals are the program's to reset. */
  public void reset() {
    choices.reset();
    addresses.reset();
    memory.unwatchAll();
    heap.reset();
    stack.reset();
    externals().reset();
    current = null;
    fuel = settings.limits().fuel();
  }
}
