package dev.assay.builtins.cxx;

import static dev.assay.builtins.abi.Routine.action;
import static dev.assay.builtins.abi.Routine.returningFirst;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.runtime.Pointer;
import org.jspecify.annotations.Nullable;

/** The private members of {@code std::string}, which code inlined from the headers calls. */
final class StringInternals implements Routines {
  private final Guest guest;
  private final StringStorage strings;

  StringInternals(Guest guest, StringStorage strings) {
    this.guest = guest;
    this.strings = strings;
  }

  @Override
  public @Nullable Routine find(String name) {
    Member member = Member.of(name, StringStorage.CLASS);
    return switch (member.name()) {
      case "_M_data" ->
          member.parameters().equals("v")
              ? a -> strings.data(a.pointer(0))
              : action(a -> guest.storePointer(a.pointer(0), a.pointer(1)));
      case "_Alloc_hider" -> action(a -> guest.storePointer(a.pointer(0), a.pointer(1)));
      case "_M_local_data" -> a -> a.pointer(0).plus(StringStorage.LOCAL);
      case "_M_get_allocator" -> a -> a.pointer(0);
      case "_M_is_local" -> a -> strings.isLocal(a.pointer(0));
      case "_M_length" ->
          action(a -> guest.storeWord(a.pointer(0).plus(StringStorage.LENGTH), a.unsigned(1)));
      case "_M_capacity" ->
          action(a -> guest.storeWord(a.pointer(0).plus(StringStorage.LOCAL), a.unsigned(1)));
      case "_M_set_length" -> action(a -> strings.setLength(a.pointer(0), a.unsigned(1)));
      case "_M_create" -> a -> create(a.pointer(1), a.unsigned(2));
      case "_M_dispose" -> action(a -> strings.dispose(a.pointer(0)));
      case "_M_destroy" -> action(a -> strings.release(strings.data(a.pointer(0))));
      case "_M_construct" ->
          member.parameters().equals("mc")
              ? action(
                  a ->
                      strings.construct(
                          a.pointer(0), strings.repeat(a.character(2), a.unsigned(1))))
              : null;
      case "_M_assign" -> action(a -> strings.assign(a.pointer(0), strings.text(a.pointer(1))));
      case "_M_append" ->
          returningFirst(
              a -> strings.append(a.pointer(0), strings.text(a.pointer(1), a.unsigned(2))));
      case "_M_replace" ->
          returningFirst(a -> splice(a, strings.text(a.pointer(3), a.unsigned(4))));
      case "_M_replace_aux" ->
          returningFirst(a -> splice(a, strings.repeat(a.character(4), a.unsigned(3))));
      // The caller has found that the text fits, and sets the length itself.
      case "_M_replace_cold" ->
          action(
              a -> {
                String text = strings.text(a.pointer(3), a.unsigned(4));
                guest
                    .memory()
                    .copy(
                        a.pointer(1).plus(text.length()),
                        a.pointer(1).plus(a.unsigned(2)),
                        a.unsigned(5),
                        true);
                guest.write(a.pointer(1), text);
              });
      case "_M_erase" -> action(a -> splice(a, ""));
      case "_M_mutate" -> action(this::mutate);
      case "_M_check" ->
          a -> strings.checked(a.pointer(0), a.unsigned(1), guest.string(a.pointer(2)));
      case "_M_check_length" ->
          action(
              a ->
                  strings.checkLength(
                      strings.length(a.pointer(0)) - a.unsigned(1) + a.unsigned(2),
                      guest.string(a.pointer(3))));
      case "_M_limit" -> a -> strings.limit(a.pointer(0), a.unsigned(1), a.unsigned(2));
      case "_S_copy", "_S_move" ->
          action(a -> guest.memory().copy(a.pointer(0), a.pointer(1), a.unsigned(2), true));
      case "_S_assign" ->
          action(a -> guest.memory().fill(a.pointer(0), a.unchecked(2), a.unsigned(1)));
      case "_S_copy_chars" ->
          action(
              a ->
                  guest
                      .memory()
                      .copy(
                          a.pointer(0),
                          a.pointer(1),
                          a.pointer(2).address() - a.pointer(1).address(),
                          false));
      case "_S_compare" ->
          a -> Math.clamp(a.unsigned(0) - a.unsigned(1), Integer.MIN_VALUE, Integer.MAX_VALUE);
      case "_S_to_string_view" -> a -> new Object[] {a.unsigned(0), a.pointer(1)};
      case "__sv_wrapper" ->
          action(
              a -> {
                guest.storeWord(a.pointer(0), a.unsigned(1));
                guest.storePointer(guest.word(a.pointer(0), 1), a.pointer(2));
              });
      default -> null;
    };
  }

  private Pointer create(Pointer wanted, long oldCapacity) {
    long capacity = strings.grownCapacity(guest.loadWord(wanted), oldCapacity);
    guest.storeWord(wanted, capacity);
    return strings.allocate(capacity);
  }

  private void splice(Arguments arguments, String text) {
    strings.splice(arguments.pointer(0), arguments.unsigned(1), arguments.unsigned(2), text);
  }

  /** The caller sets the length, and with a null source also fills the gap. */
  private void mutate(Arguments arguments) {
    Pointer string = arguments.pointer(0);
    String text =
        arguments.pointer(3).isNull()
            ? ""
            : strings.text(arguments.pointer(3), arguments.unsigned(4));
    strings.regrow(string, arguments.unsigned(1), arguments.unsigned(2), arguments.unsigned(4));
    guest.write(strings.data(string).plus(arguments.unsigned(1)), text);
  }
}
