package dev.assay.validate.run;

import dev.assay.ir.Constants;
import dev.assay.ir.IntType;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Writes the code by which a reproducer prints what each side does, and keeps a digest of it to
 * compare at the end.
 */
final class Transcript {
  static final String FINISH = "  call void @assay.finish()\n  unreachable\n";
  private static final String SUPPORT =
      """
      @assay.side = global i32 0
      @assay.call = global i32 0
      @assay.digests = global [2 x i64] zeroinitializer
      @assay.hex = constant [8 x i8] c" 0x%llx\\00"
      @assay.decimal = constant [6 x i8] c" %lld\\00"
      @assay.line = constant [8 x i8] c"\\0A%s: %s\\00"
      @assay.names = constant [2 x [7 x i8]] [[7 x i8] c"source\\00", [7 x i8] c"target\\00"]
      declare i32 @printf(ptr, ...)
      declare i32 @putchar(i32)
      declare void @exit(i32)
      define void @assay.digest(i64 %value) {
        %side = load i32, ptr @assay.side
        %place = getelementptr i64, ptr @assay.digests, i32 %side
        %old = load i64, ptr %place
        %mixed = mul i64 %old, 1000003
        %new = add i64 %mixed, %value
        store i64 %new, ptr %place
        ret void
      }
      define void @assay.say(ptr %text, i64 %number) {
        %side = load i32, ptr @assay.side
        %name = getelementptr [7 x i8], ptr @assay.names, i32 %side
        call i32 (ptr, ...) @printf(ptr @assay.line, ptr %name, ptr %text)
        call void @assay.digest(i64 %number)
        ret void
      }
      define void @assay.show(ptr %format, i64 noundef %value) {
        call i32 (ptr, ...) @printf(ptr %format, i64 %value)
        call void @assay.digest(i64 %value)
        ret void
      }
      define void @assay.finish() {
        %side = load i32, ptr @assay.side
        %first = icmp eq i32 %side, 0
        br i1 %first, label %again, label %compare
      again:
        store i32 1, ptr @assay.side
        call void @assay.target()
        unreachable
      compare:
        call i32 @putchar(i32 10)
        %second = getelementptr i64, ptr @assay.digests, i32 1
        %before = load i64, ptr @assay.digests
        %after = load i64, ptr %second
        %differ = icmp ne i64 %before, %after
        %status = zext i1 %differ to i32
        call void @exit(i32 %status)
        unreachable
      }
      """;

  private final Trial trial;
  private final DataText data;
  private final Map<String, String> texts = new LinkedHashMap<>();
  private int values;

  Transcript(Trial trial, DataText data) {
    this.trial = trial;
    this.data = data;
  }

  /** All that the code so far refers to. */
  String definitions() {
    StringBuilder text = new StringBuilder();
    texts.forEach(
        (content, name) ->
            text.append(
                name
                    + " = constant "
                    + Constants.bytes((content + "\0").getBytes(StandardCharsets.ISO_8859_1))
                    + "\n"));
    return text + SUPPORT;
  }

  /** For a local value. */
  String newName() {
    return "%v" + ++values;
  }

  String showMemory() {
    Pointer place = trial.difference().place();
    String address = place == null ? null : data.place(place);
    if (address == null) {
      return "";
    }
    String name = newName();
    Type type =
        trial.difference().source().startsWith("ptr")
            ? Type.PTR
            : new IntType(
                Math.min(
                    Long.SIZE,
                    Integer.parseInt(
                        trial.difference().source().replaceAll("(?s)^i(\\d+).*", "$1"))));
    return say(trial.difference().subject() + " holds")
        + "  "
        + name
        + " = load "
        + type
        + ", ptr "
        + address
        + ", align 1\n"
        + show(type, name, 0L);
  }

  /** Prints the scalars that the source's value pins down. */
  String show(Type type, String value, Object expected) {
    StringBuilder code = new StringBuilder();
    if (expected instanceof Object[] elements) {
      for (int i = 0; i < elements.length; i++) {
        String part = newName();
        code.append(
            "  "
                + part
                + (type instanceof VectorType
                    ? " = extractelement " + type + " " + value + ", i32 "
                    : " = extractvalue " + type + " " + value + ", ")
                + i
                + "\n");
        code.append(show(type.elementType(i), part, elements[i]));
      }
      return code.toString();
    }
    boolean open =
        expected instanceof Poison
            || expected.equals(Values.VOID)
            || (expected instanceof Pointer pointer && pointer.object().hasChosenAddress())
            || (expected instanceof Uncertain some && some.isUndef() && some.free().isAllOnes());
    int bits = open ? 0 : trial.source().machine().geometry().bits(type);
    for (int shift = (bits - 1) / Long.SIZE * Long.SIZE; !open && shift >= 0; shift -= Long.SIZE) {
      String name = newName();
      String integer = "i" + bits;
      code.append(
          "  "
              + name
              + " = "
              + (type instanceof PointerType ? "ptrtoint " : "bitcast ")
              + type
              + " "
              + value
              + " to "
              + integer
              + "\n");
      code.append("  " + name + ".part = lshr " + integer + " " + name + ", " + shift + "\n");
      String resize =
          bits > Long.SIZE
              ? "trunc"
              : bits == Long.SIZE
                  ? "bitcast"
                  : type instanceof IntType && bits > 1 ? "sext" : "zext";
      code.append(
          "  " + name + ".word = " + resize + " " + integer + " " + name + ".part to i64\n");
      code.append(
          "  call void @assay.show(ptr @assay."
              + (type instanceof IntType && bits <= Long.SIZE ? "decimal" : "hex")
              + ", i64 "
              + name
              + ".word)\n");
    }
    return code.toString();
  }

  String say(String text) {
    return "  call void @assay.say(ptr "
        + texts.computeIfAbsent(text, _ -> "@assay.text" + texts.size())
        + ", i64 "
        + text.hashCode()
        + ")\n";
  }
}
