package dev.assay.builtins.libc;

import static dev.assay.builtins.abi.Routine.succeeding;

import dev.assay.arith.NarrowInt;
import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.ir.FunctionType;
import dev.assay.ir.IntType;
import dev.assay.ir.Type;
import dev.assay.runtime.Exit;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The signals that a program sends itself. A set of them is a {@code long}, with bit 0 for signal
 * 1.
 */
public final class SignalRoutines implements Routines {
  static final int SIGABRT = 6;
  private static final int SIGKILL = 9;
  private static final int SIGSTOP = 19;
  private static final long UNSTOPPABLE = bit(SIGKILL) | bit(SIGSTOP);

  /** SIGCHLD, SIGCONT, SIGURG and SIGWINCH, which by default do nothing. */
  private static final long HARMLESS = bit(17) | bit(18) | bit(23) | bit(28);

  private static final int SIG_IGN = 1;
  private static final int SIG_BLOCK = 0;
  private static final int SIG_UNBLOCK = 1;
  private static final int SA_SIGINFO = 4;
  private static final int SA_NODEFER = 0x4000_0000;
  private static final int SA_RESETHAND = 0x8000_0000;
  private static final int SET_BYTES = 128;
  private static final int INFO_BYTES = 128;

  private static final List<String> DESCRIPTIONS =
      List.of(
          "Hangup",
          "Interrupt",
          "Quit",
          "Illegal instruction",
          "Trace/breakpoint trap",
          "Aborted",
          "Bus error",
          "Floating point exception",
          "Killed",
          "User defined signal 1",
          "Segmentation fault",
          "User defined signal 2",
          "Broken pipe",
          "Alarm clock",
          "Terminated");

  private record Action(Pointer handler, long mask, int flags) {
    static final Action DEFAULT = new Action(Pointer.NULL, 0, 0);
  }

  private final Guest guest;
  private final Map<Integer, Action> actions = new HashMap<>();
  private long blocked;
  private long pending;

  public SignalRoutines(Guest guest) {
    this.guest = guest;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "signal" -> a -> setHandler(a, 0);
      case "__sysv_signal" -> a -> setHandler(a, SA_RESETHAND | SA_NODEFER);
      case "sigaction" -> a -> setAction(a.integer(0), a.pointer(1), a.pointer(2));
      case "sigemptyset" -> succeeding(a -> storeSet(a.pointer(0), 0));
      case "sigfillset" -> succeeding(a -> storeSet(a.pointer(0), -1));
      case "sigaddset" -> onMember((set, member) -> storeSet(set, loadSet(set) | member));
      case "sigdelset" -> onMember((set, member) -> storeSet(set, loadSet(set) & ~member));
      case "sigismember" ->
          a ->
              isSignal(a.integer(1))
                  ? Long.bitCount(loadSet(a.pointer(0)) & bit(a.integer(1)))
                  : guest.fail(Errno.EINVAL);
      case "sigprocmask", "pthread_sigmask" ->
          succeeding(a -> changeMask(a.integer(0), a.pointer(1), a.pointer(2)));
      case "sigpending" -> succeeding(a -> storeSet(a.pointer(0), pending));
      case "strsignal" -> a -> guest.literal(describe(a.integer(0)));
      case "sigaltstack" -> _ -> 0;
      case "raise" -> a -> raise(a.integer(0));
      case "kill" ->
          a -> {
            if (a.integer(0) != SystemRoutines.PROCESS_ID) {
              throw Fault.unsupported("a signal to another process");
            }
            return raise(a.integer(1));
          };
      default -> null;
    };
  }

  /** Acts on a signal now, even if it is blocked. */
  void deliver(int number) {
    Action action = actions.getOrDefault(number, Action.DEFAULT);
    if (action.handler.isNull() && (HARMLESS & bit(number)) == 0) {
      throw new Exit(128 + number);
    }
    if (action.handler.isNull() || action.handler.address() == SIG_IGN) {
      return;
    }
    if ((action.flags & SA_RESETHAND) != 0) {
      actions.remove(number);
    }
    long outer = blocked;
    blocked |= (action.mask | ((action.flags & SA_NODEFER) == 0 ? bit(number) : 0)) & ~UNSTOPPABLE;
    try {
      callHandler(action, number);
    } finally {
      blocked = outer;
    }
  }

  private void callHandler(Action action, int number) {
    if ((action.flags & SA_SIGINFO) == 0) {
      guest.call(action.handler, FunctionType.of(Type.VOID, Type.I32), (long) number);
      return;
    }
    Pointer info =
        guest.object(
            "describing signal " + number, INFO_BYTES, place -> guest.storeInt(place, number));
    guest.call(
        action.handler,
        FunctionType.of(Type.VOID, Type.I32, Type.PTR, Type.PTR),
        (long) number,
        info,
        Pointer.NULL);
  }

  private int raise(int number) {
    if (!isSignal(number)) {
      return number == 0 ? 0 : guest.fail(Errno.EINVAL);
    }
    pending |= bit(number);
    deliverPending();
    return 0;
  }

  private void deliverPending() {
    while ((pending & ~blocked) != 0) {
      int number = Long.numberOfTrailingZeros(pending & ~blocked) + 1;
      pending &= ~bit(number);
      deliver(number);
    }
  }

  /** Rust declares the handler as an integer. */
  private Object setHandler(Arguments arguments, int flags) {
    boolean asInteger = arguments.type(1) instanceof IntType;
    int number = arguments.integer(0);
    Pointer previous = actions.getOrDefault(number, Action.DEFAULT).handler;
    if (canBeCaught(number)) {
      actions.put(
          number,
          new Action(
              asInteger ? Pointer.without(arguments.unsigned(1)) : arguments.pointer(1), 0, flags));
    } else {
      previous =
          Pointer.without(
              NarrowInt.truncate(guest.fail(Errno.EINVAL), guest.platform().wordBits()));
    }
    return asInteger ? (Object) previous.address() : previous;
  }

  /** A {@code struct sigaction} is the handler, the mask, the flags and one more word. */
  private int setAction(int number, Pointer action, Pointer previous) {
    if (action.isNull() ? !isSignal(number) : !canBeCaught(number)) {
      return guest.fail(Errno.EINVAL);
    }
    Action old = actions.getOrDefault(number, Action.DEFAULT);
    if (!action.isNull()) {
      Pointer mask = guest.word(action, 1);
      actions.put(
          number,
          new Action(
              guest.loadPointer(action),
              loadSet(mask),
              (int) guest.loadFrozen(mask.plus(SET_BYTES), 32)));
    }
    if (!previous.isNull()) {
      guest.clear(previous, SET_BYTES + 3L * guest.platform().wordBytes());
      guest.storePointer(previous, old.handler);
      storeSet(guest.word(previous, 1), old.mask);
      guest.storeInt(guest.word(previous, 1).plus(SET_BYTES), old.flags);
    }
    return 0;
  }

  private void changeMask(int how, Pointer set, Pointer previous) {
    long old = blocked;
    if (!set.isNull()) {
      long given = loadSet(set) & ~UNSTOPPABLE;
      blocked = how == SIG_BLOCK ? old | given : how == SIG_UNBLOCK ? old & ~given : given;
    }
    if (!previous.isNull()) {
      storeSet(previous, old);
    }
    deliverPending();
  }

  private Routine onMember(ObjLongConsumer<Pointer> change) {
    return a -> {
      if (!isSignal(a.integer(1))) {
        return guest.fail(Errno.EINVAL);
      }
      change.accept(a.pointer(0), bit(a.integer(1)));
      return 0;
    };
  }

  /** Programs often leave a handler's mask unset, to no harm. */
  private long loadSet(Pointer set) {
    return guest.loadFrozen(set, 64);
  }

  private void storeSet(Pointer set, long members) {
    guest.clear(set, SET_BYTES);
    guest.store(set, 64, members);
  }

  private static String describe(int number) {
    if (number < 1 || number > DESCRIPTIONS.size()) {
      throw Fault.unsupported("strsignal(" + number + ")");
    }
    return DESCRIPTIONS.get(number - 1);
  }

  private static boolean isSignal(int number) {
    return number >= 1 && number <= Long.SIZE;
  }

  private static boolean canBeCaught(int number) {
    return isSignal(number) && (UNSTOPPABLE & bit(number)) == 0;
  }

  private static long bit(int number) {
    return 1L << (number - 1);
  }
}
