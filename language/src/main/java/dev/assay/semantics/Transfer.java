package dev.assay.semantics;

import dev.assay.ir.MemoryAccess;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;

/** The loads and stores of one instruction. When runs are compared, volatile ones are observed. */
record Transfer(Machine machine, MemoryAccess access) {
  Object load(Pointer place) {
    Object held = machine.memory().load(place, access.accessType(), access.alignment());
    return isObserved() ? machine.externals().volatileLoad(place, access.accessType(), held) : held;
  }

  void store(Pointer place, Object value) {
    machine.memory().store(place, access.accessType(), value, access.alignment());
    if (isObserved()) {
      machine.externals().volatileStore(place, access.accessType(), value);
    }
  }

  private boolean isObserved() {
    return access.isVolatile() && machine.settings().strict();
  }
}
