package dev.assay.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A value that belongs to one function and knows its uses: an argument or an instruction. */
public abstract sealed class LocalValue implements Value permits Argument, Instruction {
  private final Type type;
  String name = "";
  int id = -1;
  private @Nullable Use firstUse;
  private @Nullable Use lastUse;
  private int useCount;

  /** Debug records that name this value, or once did. */
  private @Nullable List<DebugRecord> debugUsers;

  LocalValue(Type type) {
    this.type = type;
  }

  @Override
  public final Type type() {
    return type;
  }

  /** Without the {@code %}; empty if the value is only numbered. */
  public final String name() {
    return name;
  }

  /** Names the value, adding a number if the function already has that name. */
  public final void setName(String wanted) {
    Function function = functionOrNull();
    String allowed = type.isVoid() ? "" : wanted;
    name = function == null ? allowed : function.names.rename(this, name, allowed);
  }

  /** Moves the name of {@code other}, usually a value that this one replaces, here. */
  public final void takeName(LocalValue other) {
    String taken = other.name;
    other.setName("");
    setName(taken);
  }

  /**
   * An index for side tables, below {@link Function#valueIdLimit}. It stays the same while the
   * value is in its function, until {@link Function#renumber}. An argument's id is its index.
   */
  public final int id() {
    return id;
  }

  public final Function function() {
    return Objects.requireNonNull(functionOrNull(), "the value is not in a function");
  }

  abstract @Nullable Function functionOrNull();

  public final boolean hasUses() {
    return useCount > 0;
  }

  public final boolean hasOneUse() {
    return useCount == 1;
  }

  public final int useCount() {
    return useCount;
  }

  /** A snapshot of the uses, oldest first. Debug records are not uses. */
  public final List<Use> uses() {
    List<Use> uses = new ArrayList<>(useCount);
    for (Use use = firstUse; use != null; use = use.next) {
      uses.add(use);
    }
    return uses;
  }

  /** A snapshot of the users, with one entry for each use. */
  public final List<Instruction> users() {
    List<Instruction> users = new ArrayList<>(useCount);
    for (Use use = firstUse; use != null; use = use.next) {
      users.add(use.user());
    }
    return users;
  }

  /** Whether some use passes a test, which must not change the uses. */
  public final boolean hasUse(Predicate<Use> test) {
    for (Use use = firstUse; use != null; use = use.next) {
      if (test.test(use)) {
        return true;
      }
    }
    return false;
  }

  /** The user, if there is exactly one use. */
  public final @Nullable Instruction onlyUser() {
    return useCount == 1 && firstUse != null ? firstUse.user() : null;
  }

  /** Redirects every use, and every debug record, to {@code replacement}. */
  public final void replaceAllUsesWith(Value replacement) {
    if (replacement == this) {
      return;
    }
    if (!replacement.type().equals(type)) {
      throw new IllegalArgumentException(
          "cannot replace " + IrWriter.typed(this) + " with " + IrWriter.typed(replacement));
    }
    while (firstUse != null) {
      firstUse.set(replacement);
    }
    replaceInDebugRecords(replacement);
  }

  /** Redirects the uses that pass the test. Debug records stay as they are. */
  public final void replaceUsesIf(Value replacement, Predicate<Use> test) {
    for (Use use : uses()) {
      if (test.test(use)) {
        use.set(replacement);
      }
    }
  }

  /** A snapshot of the debug records that name this value. */
  public final List<DebugRecord> debugUsers() {
    return debugUsers == null
        ? List.of()
        : Lists.filter(
            Lists.distinct(debugUsers), user -> user.isAttached() && user.values().contains(this));
  }

  final void replaceInDebugRecords(Value replacement) {
    List<DebugRecord> records = debugUsers;
    debugUsers = null;
    if (records != null) {
      for (DebugRecord user : records) {
        user.replaceValue(this, replacement);
      }
    }
  }

  final void addDebugUser(DebugRecord user) {
    if (debugUsers == null) {
      debugUsers = new ArrayList<>(2);
    }
    debugUsers.add(user);
  }

  final void link(Use use) {
    use.previous = lastUse;
    use.next = null;
    if (lastUse == null) {
      firstUse = use;
    } else {
      lastUse.next = use;
    }
    lastUse = use;
    useCount++;
  }

  final void unlink(Use use) {
    if (use.previous == null) {
      firstUse = use.next;
    } else {
      use.previous.next = use.next;
    }
    if (use.next == null) {
      lastUse = use.previous;
    } else {
      use.next.previous = use.previous;
    }
    use.previous = null;
    use.next = null;
    useCount--;
  }
}
