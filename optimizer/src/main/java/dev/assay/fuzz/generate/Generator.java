package dev.assay.fuzz.generate;

import dev.assay.fuzz.generate.Site.Region;
import dev.assay.fuzz.generate.Statements.Kind;
import dev.assay.ir.Alloca;
import dev.assay.ir.Argument;
import dev.assay.ir.ArrayType;
import dev.assay.ir.Attribute;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Builder;
import dev.assay.ir.Constants;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.IrModule;
import dev.assay.ir.PointerType;
import dev.assay.ir.StructType;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.edit.AllocaPromotion;
import dev.assay.ir.flow.DominatorTree;
import dev.assay.transform.edit.DeadCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes functions that end, and that are defined for every input on which their own flags hold, as
 * a C function is for inputs that overflow nothing. They are written with variables on the stack,
 * and most are then put into SSA form.
 */
public final class Generator {
  private static final int REGION_BYTES = 128;
  private static final List<Kind> KINDS =
      Stream.concat(
              Stream.of(Kind.values()),
              Stream.of(
                  Kind.LOOP,
                  Kind.LOOP,
                  Kind.LOOP,
                  Kind.BRANCH,
                  Kind.BRANCH,
                  Kind.STORE,
                  Kind.BUNDLE))
          .toList();
  private static final Set<Kind> NEED_MEMORY =
      EnumSet.of(Kind.STORE, Kind.BULK, Kind.BUNDLE, Kind.POINT);

  private final IrModule module;
  private final Dice dice;

  /** The functions, and the globals that they share, are added to {@code module}. */
  public Generator(IrModule module, Dice dice) {
    this.module = module;
    this.dice = dice;
  }

  public Function function(String name) {
    Style style = Style.random(dice);
    List<Kind> kinds = new ArrayList<>(dice.several(dice.below(4), KINDS));
    kinds.add(dice.oneOf(Kind.ASSIGN, Kind.ACCUMULATE));
    boolean usesMemory = kinds.stream().anyMatch(NEED_MEMORY::contains) || dice.chance(15);
    List<Type> results = dice.several(dice.oneOf(1, 1, 1, 2), style.types());
    Function function = declare(name, style, results, usesMemory ? dice.between(1, 2) : 0);
    Site site = new Site(dice, style, Builder.atEnd(function.appendBlock("entry")));
    Expressions expressions = new Expressions(site);
    function.arguments().forEach(argument -> describe(argument, site));
    if (usesMemory && dice.chance(20)) {
      site.regions.addFirst(global(dice.chance(50)));
    }
    for (Type type : results) {
      Alloca variable = site.allocate(type);
      site.write(variable, expressions.operand(type, 1));
      site.variables.add(variable);
    }
    new Statements(site, expressions, kinds).body(dice.between(1, kinds.size() + 2));
    site.at.ret(result(site, function.returnType()));
    if (dice.chance(88)) {
      AllocaPromotion.promoteAll(function, new DominatorTree(function));
      DeadCode.sweep(function);
    }
    function.renumber();
    return function;
  }

  private Function declare(String name, Style style, List<Type> results, int pointers) {
    List<Type> parameters = new ArrayList<>(Collections.nCopies(pointers, Type.PTR));
    parameters.add(style.main());
    parameters.addAll(dice.several(dice.below(3), style.types()));
    Type result = results.size() == 1 ? results.getFirst() : StructType.literal(results, false);
    return module.add(new Function(name, new FunctionType(result, parameters, false)));
  }

  private void describe(Argument argument, Site site) {
    AttributeSet attributes =
        dice.chance(75) ? AttributeSet.EMPTY.with(AttributeKind.NOUNDEF) : AttributeSet.EMPTY;
    if (argument.type() instanceof PointerType) {
      attributes =
          attributes
              .with(new Attribute.Numeric(AttributeKind.DEREFERENCEABLE, REGION_BYTES))
              .with(new Attribute.Numeric(AttributeKind.ALIGN, 8));
      attributes = dice.chance(40) ? attributes.with(AttributeKind.NOALIAS) : attributes;
      site.regions.add(new Region(argument, REGION_BYTES, true));
    } else {
      site.offer(argument);
    }
    argument.setName((argument.type() instanceof PointerType ? "p" : "a") + argument.index());
    Function function = argument.function();
    function.setAttributes(function.attributes().withParameter(argument.index(), attributes));
  }

  private Region global(boolean writable) {
    String name = writable ? "global" : "table";
    GlobalVariable variable = module.variable(name);
    if (variable == null) {
      Type type = new ArrayType(Type.I32, REGION_BYTES / 4);
      variable = module.add(new GlobalVariable(name, type));
      variable.setAlignment(8);
      variable.setConstant(!writable);
      variable.setInitializer(
          writable
              ? Constants.zero(type)
              : Constants.aggregate(
                  type,
                  Stream.generate(() -> Literals.any(dice, Type.I32))
                      .limit(REGION_BYTES / 4)
                      .toList()));
    }
    return new Region(variable, REGION_BYTES, writable);
  }

  /** Variables are returned side by side, so that poison in one does not hide the other. */
  private static Value result(Site site, Type type) {
    if (site.variables.size() == 1) {
      return site.read(site.variables.getFirst());
    }
    Value result = Constants.poison(type);
    for (int i = 0; i < site.variables.size(); i++) {
      result = site.at.insertValue(result, site.read(site.variables.get(i)), i);
    }
    return result;
  }
}
