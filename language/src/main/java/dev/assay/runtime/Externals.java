package dev.assay.runtime;

import dev.assay.arith.Rounding;
import dev.assay.ir.GlobalObject;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.LandingPad;
import dev.assay.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The world outside the module: the C library in a run, or a model of unknown code. */
public interface Externals {
  /** The callee, or null if it is unsupported. It is asked when a site first makes the call. */
  @Nullable Builtin function(ExternalCall call);

  /**
   * A stand-in for inline assembly, or for an intrinsic that has no meaning here; null if it is
   * unsupported.
   */
  default @Nullable Builtin opaque(ExternalCall call) {
    return null;
  }

  /** The size of a variable that the module only declares. */
  default long sizeOf(GlobalVariable declaration, long sizeOfItsType) {
    return sizeOfItsType;
  }

  /**
   * Offers to set a variable's content, when it is first accessed in a run.
   *
   * @return false to use its initializer; without one the access is unsupported
   */
  default boolean initialize(GlobalVariable variable, Allocation object) {
    return false;
  }

  /**
   * As {@link Allocation.Backing#supply}, for a variable that {@link #initialize} left untouched.
   */
  default void supply(Allocation object, long offset, long size, @Nullable Type type) {}

  /** Called before the first write to a variable in a run. */
  default void beforeWrite(Allocation variable) {}

  /** Hears of a volatile store, when runs are being compared. */
  default void volatileStore(Pointer place, Type type, Object value) {}

  /**
   * Hears of a volatile load, when runs are being compared, and gives what it sees in place of what
   * memory holds.
   */
  default Object volatileLoad(Pointer place, Type type, Object held) {
    return held;
  }

  /** Hears of a volatile {@code memcpy}, {@code memmove} or {@code memset}. */
  default void volatileBlock() {}

  /** Whether an {@code extern_weak} symbol is undefined, which makes its address null. */
  default boolean isMissing(GlobalObject weak) {
    return true;
  }

  /** Whether {@link #rounding} may give another mode than to nearest. */
  default boolean variesRounding() {
    return false;
  }

  /** The rounding mode of this run, for a constrained operation that may assume one. */
  default Rounding rounding(@Nullable Rounding assumed) {
    return Rounding.NEAREST_EVEN;
  }

  /** What lies at address 0, if the instruction that is running may access it. */
  default @Nullable Pointer objectAtNull() {
    return null;
  }

  /**
   * What a landing pad receives for the exception, or null if it passes the pad by.
   *
   * @param clauses the value of each of the pad's clauses
   */
  default @Nullable Object land(Unwind unwind, LandingPad pad, List<Object> clauses) {
    throw Fault.unsupported("exceptions");
  }

  /** What the calls that unwind to a pad are to report to, if anything. */
  default @Nullable Handler handler(LandingPad pad) {
    return null;
  }

  /** Called before the constructors when {@code main} is to run: nothing outside will catch. */
  default void beginProcess() {}

  /** The value of {@code environ}, if there is such a variable. */
  default @Nullable Pointer environment() {
    return null;
  }

  /** The result of {@code llvm.eh.typeid.for}. */
  default int typeId(Pointer typeInfo) {
    throw Fault.unsupported("llvm.eh.typeid.for");
  }

  /**
   * Called when {@code main} has returned: does what {@code exit} does, and throws {@link Exit}.
   */
  default void exit(int status) {
    throw new Exit(status);
  }

  /** Called when an exception has left {@code main}: says so, and throws {@link Exit}. */
  default void uncaught(Unwind unwind) {
    throw new Exit(Exit.ABORTED);
  }

  /** Called when the machine is reset, to forget the last run. */
  default void reset() {}
}
