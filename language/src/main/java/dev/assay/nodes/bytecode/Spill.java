package dev.assay.nodes.bytecode;

import com.oracle.truffle.api.frame.Frame;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a generated method calls as it leaves, to put its variables in the interpreter's frame. */
public final class Spill {
  final List<Exit> exits = new ArrayList<>();
  private @Nullable Object carried;

  public static void number(Frame frame, int slot, long bits) {
    frame.setLong(slot, bits);
  }

  public static void pointer(Frame frame, int slot, Allocation object, long offset) {
    frame.setObject(slot, new Pointer(object, offset));
  }

  public static void any(Frame frame, int slot, Object held) {
    if (held instanceof Long bits) {
      number(frame, slot, bits);
    } else {
      frame.setObject(slot, held);
    }
  }

  public int exitCount() {
    return exits.size();
  }

  public void carry(Object value) {
    carried = value;
  }

  /** Where to go on, once the method has left by the exit with this number. */
  public Resumption resumption(int exit) {
    return exits.get(exit).resumption(carried);
  }
}
