package dev.assay.runtime;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.nodes.ControlFlowException;
import dev.assay.ir.Instruction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ends a run that cannot go on. It gathers the guest's stack as it unwinds. */
public final class Fault extends ControlFlowException {
  private static final long serialVersionUID = 1L;
  private static final int MAX_FRAMES = 64;

  public enum Kind {
    UNDEFINED,
    UNSUPPORTED,
    LIMIT,
    /** The run came back to a state that it had been in, so it will never end. */
    ENDLESS
  }

  private final Kind kind;
  private final @Nullable Violation violation;
  private final String reason;
  private final transient List<Instruction> stack = new ArrayList<>();
  private long omittedFrames;
  private boolean placed;
  private transient @Nullable Allocation object;
  private transient @Nullable Object culprit;

  private Fault(Kind kind, @Nullable Violation violation, String reason) {
    this.kind = kind;
    this.violation = violation;
    this.reason = reason;
  }

  @TruffleBoundary
  public static Fault undefined(Violation violation, String reason) {
    return new Fault(Kind.UNDEFINED, violation, reason);
  }

  /** {@code what} names the feature, such as "inline assembly". */
  @TruffleBoundary
  public static Fault unsupported(String what) {
    return new Fault(Kind.UNSUPPORTED, null, what);
  }

  @TruffleBoundary
  public static Fault limit(String reason) {
    return new Fault(Kind.LIMIT, null, reason);
  }

  @TruffleBoundary
  public static Fault endless() {
    return new Fault(Kind.ENDLESS, null, "the loop repeats a state, so it never ends");
  }

  /** Notes the object whose history a report should show. */
  public Fault about(Allocation object) {
    this.object = object;
    return this;
  }

  /** Notes the {@link Poison} or {@link Uncertain} value whose origin a report should show. */
  public Fault causedBy(Object culprit) {
    this.culprit = culprit;
    return this;
  }

  /** Records where the innermost function that it has not yet left was; the first word counts. */
  @TruffleBoundary
  public Fault at(Instruction instruction) {
    if (!placed && stack.size() < MAX_FRAMES) {
      stack.add(instruction);
    } else if (!placed) {
      omittedFrames++;
    }
    placed = true;
    return this;
  }

  /** Records that it has unwound out of a function. */
  public Fault leaveFunction() {
    placed = false;
    return this;
  }

  public Kind kind() {
    return kind;
  }

  /** Not null exactly when the kind is {@link Kind#UNDEFINED}. */
  public @Nullable Violation violation() {
    return violation;
  }

  /** The faulting instruction, then the calls that led to it. */
  public List<Instruction> stack() {
    return Collections.unmodifiableList(stack);
  }

  public long omittedFrames() {
    return omittedFrames;
  }

  public @Nullable Allocation object() {
    return object;
  }

  public @Nullable Object culprit() {
    return culprit;
  }

  @Override
  public String getMessage() {
    return reason;
  }
}
