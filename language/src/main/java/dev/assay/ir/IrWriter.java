package dev.assay.ir;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Spells values, instructions and metadata as IR. On its own it writes for messages, with nodes and
 * attributes in place; a module's printer overrides the protected methods to number them instead.
 */
public class IrWriter {
  protected final StringBuilder out;
  private final Map<Function, LocalNumbers> numbers = new HashMap<>(0);
  private @Nullable Function lastFunction;
  private @Nullable LocalNumbers lastNumbers;
  private int nodeDepth;

  /** The functions that are written must not change while this is in use. */
  public IrWriter(StringBuilder out) {
    this.out = out;
  }

  /** A value without its type. */
  public static String reference(Value value) {
    return new IrWriter(new StringBuilder()).value(value).out.toString();
  }

  static String reference(BasicBlock block) {
    return new IrWriter(new StringBuilder()).block(block).out.toString();
  }

  /** A value after its type, as in {@code i32 %x}. */
  public static String typed(Value value) {
    return new IrWriter(new StringBuilder()).typedValue(value).out.toString();
  }

  static String describe(Instruction instruction) {
    IrWriter writer = new IrWriter(new StringBuilder()).instruction(instruction);
    writer.attachments(
        instruction
            .metadata()
            .filter(
                kind ->
                    !kind.equals(Attachments.DBG)
                        && !kind.equals(Attachments.TBAA)
                        && !kind.equals(Attachments.LOOP)),
        ", ");
    return writer.out.toString().replaceAll("\n *", " ");
  }

  static String describe(MetadataNode node) {
    return new IrWriter(new StringBuilder()).metadata(node).out.toString();
  }

  static String describe(DebugRecord debugRecord) {
    return new IrWriter(new StringBuilder()).debugRecord(debugRecord).out.toString();
  }

  /** Writes a reference to a node. */
  protected void nodeReference(MetadataNode node) {
    if (nodeDepth++ == 0) {
      nodeBody(node);
    } else {
      out.append(node.kind().isEmpty() ? "!{...}" : "!" + node.kind() + "(...)");
    }
    nodeDepth--;
  }

  /** Writes the function attributes of a call, which are not empty. */
  protected void functionAttributes(AttributeSet attributes) {
    out.append(attributes);
  }

  protected void globalReference(GlobalValue global) {
    out.append(global);
  }

  protected void structReference(StructType struct) {
    out.append(struct);
  }

  /** Whether a node never gets a number. */
  protected static boolean isWrittenInline(MetadataNode node) {
    return node.kind().equals("DIExpression") && !node.isDistinct();
  }

  public final IrWriter type(Type type) {
    TypeSpelling.write(type, this);
    return this;
  }

  /** Writes what follows {@code %name = type}. */
  public final IrWriter structBody(StructType struct) {
    TypeSpelling.body(struct, this);
    return this;
  }

  /** Writes attributes other than those of a function as a whole, each after a space. */
  public final IrWriter attributes(AttributeSet attributes) {
    for (Attribute attribute : attributes.all()) {
      if (attribute instanceof Attribute.Typed typed) {
        text(" ").text(typed.kind().keyword()).text("(").type(typed.type()).text(")");
      } else {
        out.append(' ').append(attribute);
      }
    }
    return this;
  }

  public final IrWriter text(String text) {
    out.append(text);
    return this;
  }

  public final IrWriter typedValue(Value value) {
    return type(value.type()).text(" ").value(value);
  }

  /** Writes values with their types, separated by commas. */
  public final IrWriter typedValues(List<? extends Value> values) {
    for (int i = 0; i < values.size(); i++) {
      text(i == 0 ? "" : ", ").typedValue(values.get(i));
    }
    return this;
  }

  public final IrWriter value(Value value) {
    switch (value) {
      case LocalValue local -> out.append('%').append(nameOf(local));
      case GlobalValue global -> globalReference(global);
      case Constant constant -> ConstantSpelling.write(constant, this);
      case InlineAsm asm -> out.append(asm);
      case MetadataValue wrapped -> metadata(wrapped.metadata());
    }
    return this;
  }

  public final IrWriter block(BasicBlock block) {
    out.append('%').append(nameOf(block));
    return this;
  }

  /** The label of a block, without {@code %} or colon. */
  public final String nameOf(BasicBlock block) {
    if (!block.name().isEmpty()) {
      return Names.identifier(block.name());
    }
    return block.isErased() ? "<erased>" : numbersOf(block.function()).nameOf(block);
  }

  /** Writes an instruction, without indentation or attachments. */
  public final IrWriter instruction(Instruction instruction) {
    if (!instruction.type().isVoid()) {
      value(instruction).text(" = ");
    }
    if (instruction.isErased()) {
      return text("<erased " + instruction.opcode() + ">");
    }
    new InstructionSpelling(this).write(instruction);
    return this;
  }

  /** Writes each attachment after {@code separator}. */
  public final IrWriter attachments(Attachments attachments, String separator) {
    for (Attachments.Entry entry : attachments.entries()) {
      text(separator)
          .text("!")
          .text(Names.metadataIdentifier(entry.kind()))
          .text(" ")
          .metadata(entry.node());
    }
    return this;
  }

  public final IrWriter debugRecord(DebugRecord debugRecord) {
    return text("#")
        .text(debugRecord.kind().keyword())
        .text("(")
        .metadataList(debugRecord.arguments())
        .text(")");
  }

  public final IrWriter metadata(Metadata metadata) {
    switch (metadata) {
      case MetadataNode node when isWrittenInline(node) -> nodeBody(node);
      case MetadataNode node -> nodeReference(node);
      case Metadata.Text text -> out.append('!').append(Names.quoted(text.value()));
      case Metadata.Quoted quoted -> out.append(Names.quoted(quoted.value()));
      case Metadata.OfValue value -> typedValue(value.value());
      case Metadata.ValueList list -> text("!DIArgList(").typedValues(list.values()).text(")");
      case Metadata.Literal literal -> out.append(literal.text());
    }
    return this;
  }

  /** Writes what follows {@code !0 = }. */
  public final void nodeBody(MetadataNode node) {
    boolean tuple = node.kind().isEmpty();
    text(node.isDistinct() ? "distinct !" : "!").text(node.kind()).text(tuple ? "{" : "(");
    if (node.fieldNames().isEmpty()) {
      metadataList(node.operands());
    }
    for (int i = 0; i < node.fieldNames().size(); i++) {
      String name = node.fieldNames().get(i);
      Metadata operand = node.operands().get(i);
      text(i == 0 ? "" : ", ").text(name).text(": ");
      if (operand instanceof MetadataNode list && name.equals("operands")) {
        text("{").metadataList(list.operands()).text("}");
      } else {
        metadata(operand);
      }
    }
    text(tuple ? "}" : ")");
  }

  /** Writes metadata separated by commas. */
  public final IrWriter metadataList(List<? extends Metadata> list) {
    for (int i = 0; i < list.size(); i++) {
      text(i == 0 ? "" : ", ").metadata(list.get(i));
    }
    return this;
  }

  private String nameOf(LocalValue local) {
    if (!local.name().isEmpty()) {
      return Names.identifier(local.name());
    }
    Function function = local.functionOrNull();
    return function == null ? "<detached>" : numbersOf(function).nameOf(local);
  }

  private LocalNumbers numbersOf(Function function) {
    if (function != lastFunction || lastNumbers == null) {
      lastFunction = function;
      lastNumbers = numbers.computeIfAbsent(function, LocalNumbers::new);
    }
    return lastNumbers;
  }
}
