package dev.assay.builtins.libc;

import static dev.assay.builtins.abi.Routine.succeeding;

import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.abi.Variable;
import dev.assay.ir.Names;
import dev.assay.runtime.Pointer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The environment variables, which live in the guest's {@code environ}. */
public final class Environment implements Routines {
  private final Guest guest;
  private final Map<String, String> initial;

  public Environment(Guest guest, Map<String, String> initial) {
    this.guest = guest;
    this.initial = initial;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "getenv", "secure_getenv" -> a -> valueOf(guest.string(a.pointer(0)));
      case "setenv" ->
          a -> set(guest.string(a.pointer(0)), guest.string(a.pointer(1)), a.integer(2) != 0);
      case "putenv" ->
          succeeding(
              a ->
                  replace(
                      guest.string(a.pointer(0)).split("=", 2)[0],
                      guest.string(a.pointer(0)).contains("=")
                          ? List.of(a.pointer(0))
                          : List.of()));
      case "unsetenv" -> a -> unset(guest.string(a.pointer(0)));
      case "clearenv" ->
          succeeding(_ -> guest.storePointer(guest.variable("environ"), Pointer.NULL));
      default -> null;
    };
  }

  @Override
  public @Nullable Variable variable(String name) {
    return !name.equals("environ")
        ? null
        : new Variable(
            guest.platform().wordBytes(),
            place ->
                store(
                    place,
                    initial.entrySet().stream()
                        .map(entry -> Names.encode(entry.getKey() + "=" + entry.getValue()))
                        .sorted()
                        .map(guest::literal)
                        .toList()));
  }

  private Pointer valueOf(String name) {
    return entries().stream()
        .filter(entry -> defines(entry, name))
        .findFirst()
        .map(entry -> entry.plus(name.length() + 1L))
        .orElse(Pointer.NULL);
  }

  private int set(String name, String value, boolean overwrite) {
    if (!isName(name)) {
      return guest.fail(Errno.EINVAL);
    }
    if (overwrite || valueOf(name).isNull()) {
      replace(name, List.of(guest.literal(name + "=" + value)));
    }
    return 0;
  }

  private int unset(String name) {
    if (!isName(name)) {
      return guest.fail(Errno.EINVAL);
    }
    replace(name, List.of());
    return 0;
  }

  private static boolean isName(String name) {
    return !name.isEmpty() && !name.contains("=");
  }

  private void replace(String name, List<Pointer> added) {
    store(
        guest.variable("environ"),
        Stream.concat(entries().stream().filter(entry -> !defines(entry, name)), added.stream())
            .toList());
  }

  private boolean defines(Pointer entry, String name) {
    return guest.string(entry, name.length() + 1L).equals(name.concat("="));
  }

  private List<Pointer> entries() {
    List<Pointer> entries = new ArrayList<>();
    for (Pointer next = guest.loadPointer(guest.variable("environ"));
        !next.isNull() && !guest.loadPointer(next).isNull();
        next = guest.word(next, 1)) {
      entries.add(guest.loadPointer(next));
    }
    return entries;
  }

  private void store(Pointer variable, List<Pointer> entries) {
    Pointer table =
        guest
            .machine()
            .heap()
            .allocateForLibrary(
                guest.platform().wordBytes() * (entries.size() + 1), "holding the environment");
    for (int i = 0; i < entries.size(); i++) {
      guest.storePointer(guest.word(table, i), entries.get(i));
    }
    guest.storePointer(variable, table);
  }
}
