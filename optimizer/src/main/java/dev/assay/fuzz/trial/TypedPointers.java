package dev.assay.fuzz.trial;

import dev.assay.ir.Alloca;
import dev.assay.ir.Gep;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.Instruction;
import dev.assay.ir.IrModule;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Store;
import dev.assay.ir.Type;
import java.util.Iterator;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites printed IR for LLVM 14. Every pointer becomes an {@code i8*}, with casts around the
 * instructions that need to know more. Pointers to functions, atomic updates and constant addresses
 * of fields are not handled, and the tool then refuses the module.
 */
final class TypedPointers {
  private static final Pattern ACCESS =
      Pattern.compile("  (?:(%\\S+) = )?((?:load|store|getelementptr|alloca) .*)");
  private static final Pattern POINTER_OPERAND =
      Pattern.compile("(.*), ptr ([%@][-\\w.$]+|null|poison|undef)(.*)");
  private static final Pattern GLOBAL = Pattern.compile("(?<!^)@([-\\w.$]+)");
  private static final Pattern POINTER_TYPE =
      Pattern.compile("\"[^\"]*\"|(?<![-\\w.$%@!])ptr(?![-\\w.$:])");

  private final IrModule module;
  private final Iterator<Instruction> accesses;
  private final String prefix;
  private final StringBuilder out = new StringBuilder();
  private int casts;

  private TypedPointers(String text, IrModule module) {
    this.module = module;
    accesses =
        module.definitions().stream()
            .flatMap(function -> function.instructions().stream())
            .filter(
                instruction ->
                    instruction instanceof Load
                        || instruction instanceof Store
                        || instruction instanceof GetElementPtr
                        || instruction instanceof Alloca)
            .iterator();
    String free = "%cast.";
    while (text.contains(free)) {
      free += "_";
    }
    prefix = free;
  }

  /** {@code text} is the print of {@code module}. */
  static String rewrite(String text, IrModule module) {
    TypedPointers rewriter = new TypedPointers(text, module);
    text.lines().forEach(rewriter::line);
    return rewriter.out.toString();
  }

  private void line(String line) {
    Matcher access = ACCESS.matcher(line);
    if (!access.matches()) {
      emit(line.contains("@llvm.") ? line.replaceAll("\\.p0(?=[.(])", ".p0i8") : line);
      return;
    }
    String result = access.group(1);
    String operation = access.group(2);
    switch (accesses.next()) {
      case Alloca alloca -> emitAsBytes(result, operation, alloca.allocatedType());
      case GetElementPtr gep ->
          emitAsBytes(
              result,
              withTypedOperand(operation, gep.sourceType()),
              Objects.requireNonNull(Gep.indexedType(gep.sourceType(), gep.indices())));
      case Instruction other ->
          emit(
              "  "
                  + (result == null ? "" : result + " = ")
                  + withTypedOperand(operation, ((MemoryAccess) other).accessType()));
    }
  }

  private String withTypedOperand(String operation, Type pointee) {
    Matcher operand = POINTER_OPERAND.matcher(operation);
    if (!operand.matches() || pointee.equals(Type.I8)) {
      return operation;
    }
    String cast = prefix + casts++;
    emit("  " + cast + " = bitcast ptr " + operand.group(2) + " to " + pointee + "*");
    return operand.group(1) + ", " + pointee + "* " + cast + operand.group(3);
  }

  private void emitAsBytes(String result, String operation, Type pointee) {
    if (pointee.equals(Type.I8)) {
      emit("  " + result + " = " + operation);
    } else {
      String typed = prefix + casts++;
      emit("  " + typed + " = " + operation);
      emit("  " + result + " = bitcast " + pointee + "* " + typed + " to ptr");
    }
  }

  private void emit(String line) {
    String withCasts =
        GLOBAL
            .matcher(line)
            .replaceAll(
                name -> {
                  GlobalVariable variable = module.variable(name.group(1));
                  return Matcher.quoteReplacement(
                      variable == null
                          ? name.group()
                          : "bitcast (" + variable.valueType() + "* " + name.group() + " to ptr)");
                });
    out.append(
            POINTER_TYPE
                .matcher(withCasts)
                .replaceAll(found -> found.group().equals("ptr") ? "i8*" : "$0"))
        .append('\n');
  }
}
