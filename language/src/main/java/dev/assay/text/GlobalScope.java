package dev.assay.text;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.BlockAddress;
import dev.assay.ir.Constants;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.GlobalAlias;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.IrModule;
import dev.assay.ir.LocalNumbers;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.source.InputException;
import dev.assay.source.Suggestion;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The globals of the module being read. All exist from the start, and are filled in as they are
 * reached.
 */
final class GlobalScope {
  private record PendingAddress(BlockAddress address, int offset) {}

  private final Tokens tokens;
  private final IrModule module;
  private final Map<Symbol, GlobalValue> bySymbol = new HashMap<>();

  /** Those whose definition is still ahead, by the offset of its name. */
  private final Map<Integer, GlobalValue> ahead = new HashMap<>();

  /** Those whose address space is not known from a definition or an earlier use. */
  private final Set<GlobalValue> untyped = new HashSet<>();

  private final Map<Function, Map<Symbol, PendingAddress>> pendingAddresses = new LinkedHashMap<>();
  private final Set<Function> finished = new HashSet<>();
  private final Map<Function, Integer> intrinsicReferences = new HashMap<>();

  GlobalScope(Tokens tokens, IrModule module) {
    this.tokens = tokens;
    this.module = module;
    for (GlobalValue global : module.globals()) {
      bySymbol.put(
          global.isNumbered()
              ? new Symbol("", Integer.parseInt(global.name()))
              : new Symbol(global.name(), -1),
          global);
    }
    finished.addAll(module.definitions());
  }

  void declareAll(List<Outline.Global> outlines) {
    int nextNumber = 0;
    for (Outline.Global outline : outlines) {
      Symbol symbol =
          outline.symbol().equals(Symbol.UNNAMED) ? new Symbol("", nextNumber) : outline.symbol();
      String name = symbol.isNamed() ? symbol.name() : symbol.toString();
      GlobalValue global =
          switch (outline.kind()) {
            case FUNCTION -> new Function(name, FunctionType.of(Type.VOID));
            case VARIABLE -> new GlobalVariable(name, Type.I8);
            case ALIAS, IFUNC ->
                new GlobalAlias(
                    name, outline.kind() == Outline.Kind.IFUNC, Type.I8, Constants.NULL);
          };
      if (!symbol.isNamed()) {
        global.markNumbered();
        nextNumber = Math.max(nextNumber, symbol.number() + 1);
      }
      if (bySymbol.putIfAbsent(symbol, global) != null) {
        throw tokens.errorAt(outline.offset(), global + " is defined twice");
      }
      global.setPosition(tokens.file.at(outline.offset()));
      ahead.put(outline.offset(), module.add(global));
      untyped.add(global);
    }
  }

  /** Takes the name in a definition, and gives the global that it defines. */
  GlobalValue define() {
    GlobalValue global = ahead.remove(tokens.start());
    if (global == null) {
      throw Symbol.isGlobal(tokens)
          ? tokens.error("expected '=' after this name, or a bracket is not closed before it")
          : tokens.expected("a global name");
    }
    tokens.advance();
    return global;
  }

  /** Sets the address space that a definition states, which earlier uses must have agreed with. */
  void setAddressSpace(GlobalValue global, int addressSpace) {
    if (untyped.remove(global)) {
      global.setAddressSpace(addressSpace);
    } else if (global.type().addressSpace() != addressSpace) {
      throw new InputException(
          global.position(),
          global
              + " has type "
              + new PointerType(addressSpace)
              + " but was used as "
              + global.type());
    }
  }

  /** Whether the current token names a global that the file defines or declares. */
  boolean isKnown() {
    return bySymbol.containsKey(Symbol.at(tokens));
  }

  /** Takes a reference to a global. */
  GlobalValue reference(Type type) {
    if (!Symbol.isGlobal(tokens)) {
      throw tokens.expected("a global name");
    }
    Symbol symbol = Symbol.at(tokens);
    GlobalValue global = bySymbol.get(symbol);
    if (global == null) {
      throw tokens.error(
          "@"
              + symbol
              + " is not defined"
              + Suggestion.didYouMean(
                  "@" + symbol, module.globals().stream().map(GlobalValue::toString).toList()));
    }
    if (type instanceof PointerType pointer && untyped.remove(global)) {
      global.setAddressSpace(pointer.addressSpace());
    }
    if (!global.type().equals(type)) {
      throw tokens.error(global + " has type " + global.type() + ", but " + type + " is expected");
    }
    if (global instanceof Function function && function.isIntrinsic()) {
      intrinsicReferences.merge(function, 1, Integer::sum);
    }
    tokens.advance();
    return global;
  }

  /** How often the text has named an intrinsic, in calls or otherwise. */
  int referencesTo(Function intrinsic) {
    return intrinsicReferences.getOrDefault(intrinsic, 0);
  }

  /** Takes the {@code @function, %block} of a {@code blockaddress}. */
  BlockAddress blockAddress(Type type) {
    int offset = tokens.start();
    if (!(reference(type) instanceof Function function)) {
      throw tokens.errorAt(offset, "expected a function");
    }
    tokens.expect(Token.COMMA);
    offset = tokens.start();
    Symbol label = Symbol.local(tokens);
    if (finished.contains(function)) {
      return found(
              label.isNamed() ? function.block(label.name()) : numberedBlock(function, label),
              function,
              label,
              offset)
          .address();
    }
    Map<Symbol, PendingAddress> pending =
        pendingAddresses.computeIfAbsent(function, _ -> new LinkedHashMap<>());
    PendingAddress address = pending.get(label);
    if (address == null) {
      address = new PendingAddress(function.reserveBlockAddress(), offset);
      pending.put(label, address);
    }
    return address.address();
  }

  /** Binds the addresses that were taken of a function's blocks before its body ended. */
  void finishFunction(Function function, LocalScope locals) {
    finished.add(function);
    Map<Symbol, PendingAddress> pending = pendingAddresses.remove(function);
    if (pending != null) {
      pending.forEach(
          (label, address) ->
              found(locals.findBlock(label), function, label, address.offset())
                  .bindAddress(address.address()));
    }
  }

  void finish() {
    pendingAddresses.forEach(
        (function, pending) ->
            pending.forEach((label, address) -> found(null, function, label, address.offset())));
    ahead.keySet().stream()
        .min(Integer::compare)
        .ifPresent(
            offset -> {
              throw tokens.errorAt(offset, "a global cannot be defined here");
            });
  }

  private static @Nullable BasicBlock numberedBlock(Function function, Symbol label) {
    LocalNumbers numbers = new LocalNumbers(function);
    return function.blocks().stream()
        .filter(block -> numbers.nameOf(block).equals(label.toString()))
        .findFirst()
        .orElse(null);
  }

  private BasicBlock found(
      @Nullable BasicBlock block, Function function, Symbol label, int offset) {
    if (block == null) {
      throw tokens.errorAt(offset, function + " has no block %" + label);
    }
    return block;
  }
}
