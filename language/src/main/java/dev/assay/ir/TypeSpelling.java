package dev.assay.ir;

import java.util.List;

/** Spells the types that hold other types, leaving the names of structs to the writer. */
final class TypeSpelling {
  private TypeSpelling() {}

  static String of(Type type) {
    StringBuilder text = new StringBuilder();
    write(type, new IrWriter(text));
    return text.toString();
  }

  static void write(Type type, IrWriter out) {
    switch (type) {
      case IntType integer -> out.out.append('i').append(integer.bits());
      case PointerType _, FloatType _, SpecialType _ -> out.text(type.toString());
      case StructType struct when struct.name() != null -> out.structReference(struct);
      case StructType struct -> body(struct, out);
      case ArrayType array ->
          out.text("[")
              .text(Long.toUnsignedString(array.length()))
              .text(" x ")
              .type(array.element())
              .text("]");
      case VectorType vector ->
          out.text(vector.scalable() ? "<vscale x " : "<")
              .text(Integer.toString(vector.length()))
              .text(" x ")
              .type(vector.element())
              .text(">");
      case FunctionType function -> {
        list(function.parameters(), "", out.type(function.result()).text(" ("));
        out.text(!function.variadic() ? ")" : function.parameters().isEmpty() ? "...)" : ", ...)");
      }
      case TargetType target -> {
        list(target.types(), ", ", out.text("target(").text(Names.quoted(target.name())));
        target
            .integers()
            .forEach(integer -> out.text(", ").text(Integer.toUnsignedString(integer)));
        out.text(")");
      }
    }
  }

  static void body(StructType struct, IrWriter out) {
    if (struct.isOpaque()) {
      out.text("opaque");
      return;
    }
    list(struct.fields(), " ", out.text(struct.isPacked() ? "<{" : "{"));
    out.text(struct.fields().isEmpty() ? "" : " ").text(struct.isPacked() ? "}>" : "}");
  }

  private static void list(List<Type> types, String beforeFirst, IrWriter out) {
    for (int i = 0; i < types.size(); i++) {
      out.text(i == 0 ? beforeFirst : ", ").type(types.get(i));
    }
  }
}
