package dev.assay.runtime;

/** Says why an access is undefined. */
final class BadAccess {
  private BadAccess() {}

  static Fault explain(Pointer place, long size, boolean write) {
    Allocation object = place.object();
    String access = describe(size, write);
    return switch (object.kind()) {
      case NONE, WILDCARD ->
          object.kind() == Allocation.Kind.NONE && Long.compareUnsigned(place.offset(), 4096) < 0
              ? Fault.undefined(
                  Violation.NULL_POINTER,
                  access
                      + " through a null pointer"
                      + (place.isNull() ? "" : " at offset " + place.offset()))
              : Fault.undefined(
                  Violation.PROVENANCE,
                  access
                      + " at address 0x"
                      + Long.toHexString(place.offset())
                      + ", through a pointer that belongs to no live object");
      case FUNCTION -> Fault.undefined(Violation.OUT_OF_BOUNDS, access + " in " + object);
      case STACK, HEAP, GLOBAL, LIBRARY, INPUT ->
          within(object, place.offset(), size, access).about(object);
    };
  }

  private static Fault within(Allocation object, long offset, long size, String access) {
    if (object.isDead()) {
      String when =
          object.kind() == Allocation.Kind.STACK ? "outside its lifetime" : "after it was freed";
      return Fault.undefined(Violation.LIFETIME, access + " in " + object + " " + when);
    }
    return size < 0 || offset < 0 || offset > object.size() - size
        ? Fault.undefined(
            Violation.OUT_OF_BOUNDS, access + " at offset " + offset + " is outside " + object)
        : Fault.undefined(Violation.CONSTANT, access + " to " + object);
  }

  static Fault misaligned(Pointer place, long size, boolean write, long alignment) {
    return Fault.undefined(
            Violation.ALIGNMENT,
            describe(size, write)
                + " needs alignment "
                + alignment
                + ", but offset "
                + place.offset()
                + " of "
                + place.object()
                + " has alignment "
                + Long.lowestOneBit(place.address()))
        .about(place.object());
  }

  private static String describe(long size, boolean write) {
    return (write ? "write of " : "read of ")
        + Long.toUnsignedString(size)
        + (size == 1 ? " byte" : " bytes");
  }
}
