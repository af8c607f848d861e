package dev.assay.builtins.cxx;

import dev.assay.builtins.abi.Guest;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code std::type_info} object in guest memory. */
record TypeInfo(Guest guest, Pointer address) {
  static final String CLASS = "_ZTVN10__cxxabiv117__class_type_infoE";
  static final String SINGLE_BASE = "_ZTVN10__cxxabiv120__si_class_type_infoE";
  static final String MANY_BASES = "_ZTVN10__cxxabiv121__vmi_class_type_infoE";
  static final String POINTER = "_ZTVN10__cxxabiv119__pointer_type_infoE";
  static final String FUNDAMENTAL = "_ZTVN10__cxxabiv123__fundamental_type_infoE";

  private static final String MEMBER_POINTER = "_ZTVN10__cxxabiv129__pointer_to_member_type_infoE";
  private static final String FUNCTION = "_ZTVN10__cxxabiv120__function_type_infoE";
  private static final int CONST = 1;
  private static final int VIRTUAL = 1;
  private static final int PUBLIC = 2;
  private static final int MAX_SUBOBJECTS = 1 << 16;

  /** An object or one of its bases, and whether the path to it is public. */
  record Subobject(TypeInfo type, Pointer place, boolean isPublic) {}

  String name() {
    return guest.string(guest.loadPointer(guest.word(address, 1)));
  }

  /** A name that starts with an asterisk belongs to a type that is local to its file. */
  boolean isSameAs(TypeInfo other) {
    return address.address() == other.address.address()
        || (name().equals(other.name()) && !name().startsWith("*"));
  }

  /** What a handler of this type receives for an exception, or null if it does not catch it. */
  @Nullable Pointer receive(TypeInfo thrown, Pointer object) {
    boolean thrownNull = thrown.name().equals("Dn");
    if (thrownNull && kind().equals(MEMBER_POINTER)) {
      return nullMember();
    }
    if (!kind().equals(POINTER)) {
      return thrown.publicBase(object, this);
    }
    if (thrownNull) {
      return Pointer.NULL;
    }
    if (!keepsQualifiersOf(thrown)) {
      return null;
    }
    Pointer value = guest.loadPointer(object);
    boolean toVoid = pointee().name().equals("v") && !thrown.pointee().kind().equals(FUNCTION);
    return toVoid || onlyAddsQualifiersTo(thrown)
        ? value
        : thrown.pointee().publicBase(value, pointee());
  }

  private boolean keepsQualifiersOf(TypeInfo pointer) {
    return pointer.kind().equals(POINTER) && (pointer.qualifiers() & ~qualifiers()) == 0;
  }

  /** A qualifier may be added at a level only if all the levels above it are {@code const}. */
  private boolean onlyAddsQualifiersTo(TypeInfo pointer) {
    return keepsQualifiersOf(pointer)
        && (pointee().isSameAs(pointer.pointee())
            || ((qualifiers() & CONST) != 0
                && pointee().kind().equals(POINTER)
                && pointee().onlyAddsQualifiersTo(pointer.pointee())));
  }

  /** That of a function is two zero words, and that of a field is an offset of -1. */
  private Pointer nullMember() {
    Pointer words =
        guest.object(
            "holding null members",
            3 * guest.platform().wordBytes(),
            place -> guest.storeWord(place, -1));
    return guest.word(words, pointee().kind().equals(FUNCTION) ? 1 : 0);
  }

  /** Where the one public base of the wanted type is in an object of this type, if there is one. */
  @Nullable Pointer publicBase(Pointer object, TypeInfo wanted) {
    if (address.address() == wanted.address.address()) {
      return object;
    }
    List<Subobject> matches =
        subobjects(object).stream().filter(part -> part.type.isSameAs(wanted)).toList();
    boolean reachable = matches.stream().anyMatch(Subobject::isPublic);
    return reachable && isOnePlace(matches) ? matches.getFirst().place : null;
  }

  /** Whether an object of this type has a public base of the given type at the given place. */
  boolean hasPublicBase(Pointer object, TypeInfo type, Pointer place) {
    return subobjects(object).stream()
        .anyMatch(
            part ->
                part.isPublic
                    && part.place.address() == place.address()
                    && part.type.isSameAs(type));
  }

  static boolean isOnePlace(List<Subobject> parts) {
    return parts.stream().mapToLong(part -> part.place.address()).distinct().count() == 1;
  }

  /** The object and all its bases, a virtual one once for each path. Those of null are all null. */
  List<Subobject> subobjects(Pointer object) {
    List<Subobject> parts = new ArrayList<>(List.of(new Subobject(this, object, true)));
    for (int i = 0; i < parts.size(); i++) {
      if (i > MAX_SUBOBJECTS) {
        throw Fault.limit("a class with more than " + MAX_SUBOBJECTS + " bases");
      }
      parts.get(i).type.addBases(parts.get(i), parts);
    }
    return parts;
  }

  private void addBases(Subobject derived, List<Subobject> parts) {
    Pointer fields = guest.word(address, 2);
    String kind = kind();
    if (kind.equals(SINGLE_BASE)) {
      parts.add(new Subobject(typeAt(fields), derived.place, derived.isPublic));
    }
    for (long i = 0; kind.equals(MANY_BASES) && i < guest.loadInt(fields.plus(4)); i++) {
      Pointer entry = guest.word(fields.plus(8), 2 * i);
      long flags = guest.loadSignedWord(guest.word(entry, 1));
      long offset = derived.place.isNull() ? 0 : flags >> 8;
      if ((flags & VIRTUAL) != 0 && !derived.place.isNull()) {
        offset = guest.loadSignedWord(guest.loadPointer(derived.place).plus(offset));
      }
      parts.add(
          new Subobject(
              typeAt(entry),
              derived.place.plus(offset),
              derived.isPublic && (flags & PUBLIC) != 0));
    }
  }

  private String kind() {
    return Member.symbolOf(guest.loadPointer(address));
  }

  private int qualifiers() {
    return guest.loadInt(guest.word(address, 2)) & 7;
  }

  private TypeInfo pointee() {
    return typeAt(guest.word(address, 3));
  }

  private TypeInfo typeAt(Pointer field) {
    return new TypeInfo(guest, guest.loadPointer(field));
  }
}
