package dev.assay.builtins.libc;

import static dev.assay.builtins.abi.Routine.succeeding;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.ir.Type;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Violation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The part of POSIX threads that has a meaning in a program with one thread. */
public final class ThreadRoutines implements Routines {
  /** In place of the number of a lock's holds, when it is held for writing. */
  private static final int WRITING = -1;

  private final Guest guest;
  private final Clocks clocks;
  private final List<Pointer> specific = new ArrayList<>();
  private final Map<Long, Integer> holds = new HashMap<>();

  public ThreadRoutines(Guest guest, Clocks clocks) {
    this.clocks = clocks;
    this.guest = guest;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "pthread_self" -> _ -> 1;
      case "pthread_equal" -> a -> a.unsigned(0) == a.unsigned(1);
      case "pthread_once" -> succeeding(a -> once(a.pointer(0), a.pointer(1)));
      case "pthread_mutexattr_init" -> succeeding(a -> guest.storeInt(a.pointer(0), 0));
      case "pthread_mutexattr_settype" ->
          succeeding(a -> guest.storeInt(a.pointer(0), a.integer(1)));
      case "pthread_mutex_init" ->
          succeeding(
              a ->
                  guest.storeInt(
                      kindOf(a.pointer(0)),
                      a.pointer(1).isNull() ? 0 : guest.loadInt(a.pointer(1))));
      case "pthread_mutex_lock" -> waiting(this::tryLock);
      case "pthread_mutex_trylock" -> trying(this::tryLock, Errno.EBUSY);
      case "pthread_mutex_timedlock", "pthread_mutex_clocklock" ->
          trying(this::tryLock, Errno.ETIMEDOUT);
      case "pthread_mutex_unlock", "pthread_rwlock_unlock", "pthread_spin_unlock" ->
          succeeding(a -> unlock(a.pointer(0)));
      case "pthread_rwlock_rdlock" -> waiting(this::tryRead);
      case "pthread_rwlock_tryrdlock" -> trying(this::tryRead, Errno.EBUSY);
      case "pthread_rwlock_wrlock" -> waiting(this::tryWrite);
      case "pthread_rwlock_trywrlock" -> trying(this::tryWrite, Errno.EBUSY);
      case "pthread_cond_timedwait" -> a -> timeOut(Clocks.REALTIME, a.pointer(2));
      case "pthread_cond_clockwait" -> a -> timeOut(a.integer(2), a.pointer(3));
      case "pthread_spin_lock" -> waiting(this::tryWrite);
      case "pthread_spin_trylock" -> trying(this::tryWrite, Errno.EBUSY);
      case "sem_init" -> succeeding(a -> guest.storeInt(a.pointer(0), a.integer(2)));
      case "sem_post" ->
          succeeding(a -> guest.storeInt(a.pointer(0), guest.loadInt(a.pointer(0)) + 1L));
      case "sem_wait" -> waiting(this::tryDecrement);
      case "sem_trywait" -> a -> tryDecrement(a.pointer(0)) ? 0 : guest.fail(Errno.EAGAIN);
      case "sem_getvalue" ->
          succeeding(a -> guest.storeInt(a.pointer(1), guest.loadInt(a.pointer(0))));
      case "__once_proxy" ->
          Routine.action(
              _ -> guest.call(guest.loadPointer(guest.variable("_ZSt11__once_call")), Type.VOID));
      case "_ZNSt6thread20hardware_concurrencyEv" -> _ -> 1;
      case "_ZNSt18condition_variableC1Ev",
          "_ZNSt18condition_variableD1Ev",
          "_ZNSt18condition_variable10notify_oneEv",
          "_ZNSt18condition_variable10notify_allEv",
          "_ZNSt10_Sp_lockerC1EPKv",
          "_ZNSt10_Sp_lockerC1EPKvS1_",
          "_ZNSt10_Sp_lockerD1Ev" ->
          a -> a.pointer(0);
      case "pthread_rwlock_init",
          "pthread_rwlock_destroy",
          "pthread_mutex_destroy",
          "pthread_mutexattr_destroy",
          "pthread_cond_init",
          "pthread_cond_destroy",
          "pthread_cond_signal",
          "pthread_cond_broadcast",
          "pthread_spin_init",
          "pthread_spin_destroy",
          "sem_destroy",
          "pthread_key_delete",
          "pthread_attr_destroy",
          "sched_yield" ->
          _ -> 0;
      case "pthread_key_create", "__pthread_key_create" -> succeeding(a -> createKey(a.pointer(0)));
      case "pthread_getspecific" -> a -> specific.get(key(a));
      case "pthread_setspecific" -> succeeding(a -> specific.set(key(a), a.pointer(1)));
      // The guest's stack is not one block of memory, so there is none to describe.
      case "pthread_getattr_np" -> _ -> Errno.ENOSYS.number();
      default -> null;
    };
  }

  private void once(Pointer control, Pointer function) {
    if (guest.loadInt(control) == 0) {
      guest.call(function, Type.VOID);
      guest.storeInt(control, 2);
    }
  }

  /** Where glibc's static initializers put the kind, which is 1 for a recursive mutex. */
  private Pointer kindOf(Pointer mutex) {
    return mutex.plus(guest.platform().wordBits() == 64 ? 16 : 12);
  }

  private boolean tryLock(Pointer mutex) {
    boolean free = guest.loadInt(kindOf(mutex)) == 1 || !holds.containsKey(mutex.address());
    if (free) {
      holds.merge(mutex.address(), 1, Integer::sum);
    }
    return free;
  }

  private boolean tryRead(Pointer lock) {
    return holds.merge(lock.address(), 1, (held, _) -> held == WRITING ? WRITING : held + 1)
        != WRITING;
  }

  private boolean tryWrite(Pointer lock) {
    return holds.putIfAbsent(lock.address(), WRITING) == null;
  }

  private boolean tryDecrement(Pointer semaphore) {
    int value = guest.loadInt(semaphore);
    guest.storeInt(semaphore, Math.max(0, value - 1));
    return value > 0;
  }

  private static Routine trying(Predicate<Pointer> take, Errno otherwise) {
    return a -> take.test(a.pointer(0)) ? 0 : otherwise.number();
  }

  private static Routine waiting(Predicate<Pointer> take) {
    return succeeding(
        a -> {
          if (!take.test(a.pointer(0))) {
            throw Fault.undefined(
                Violation.LIBRARY, "the only thread waits for a lock that it holds");
          }
        });
  }

  /** No other thread could signal the condition. */
  private int timeOut(int clock, Pointer deadline) {
    clocks.sleepUntil(clock, Clocks.load(guest, deadline));
    return Errno.ETIMEDOUT.number();
  }

  private void unlock(Pointer mutex) {
    if (!holds.containsKey(mutex.address())) {
      throw Fault.undefined(Violation.LIBRARY, "unlock of a mutex that is not locked");
    }
    holds.computeIfPresent(mutex.address(), (_, count) -> count <= 1 ? null : count - 1);
  }

  private void createKey(Pointer key) {
    guest.storeInt(key, specific.size());
    specific.add(Pointer.NULL);
  }

  private int key(Arguments arguments) {
    if (arguments.unsigned(0) >= specific.size()) {
      throw Fault.undefined(Violation.LIBRARY, "use of a thread key that was never created");
    }
    return arguments.integer(0);
  }
}
