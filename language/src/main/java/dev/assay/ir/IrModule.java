package dev.assay.ir;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One translation unit. Its table of globals is thread-safe, so passes may declare intrinsics in
 * parallel.
 */
public final class IrModule {
  /** The named metadata in which a compiler signs its output. */
  public static final String PRODUCER = "llvm.ident";

  private final String name;
  private final Map<String, GlobalValue> globals = new LinkedHashMap<>();
  private final Map<String, List<MetadataNode>> namedMetadata = new LinkedHashMap<>();
  private final List<String> assembly = new ArrayList<>();
  private final List<String> summary = new ArrayList<>();
  private @Nullable String sourceFileName;
  private String triple = "";
  private DataLayout layout = DataLayout.parse("");

  /** An empty module; {@code name} is that of the file, for messages. */
  public IrModule(String name) {
    this.name = name;
  }

  public String name() {
    return name;
  }

  public @Nullable String sourceFileName() {
    return sourceFileName;
  }

  public void setSourceFileName(@Nullable String sourceFileName) {
    this.sourceFileName = sourceFileName;
  }

  /** Empty if the module names no target. */
  public String triple() {
    return triple;
  }

  public void setTriple(String triple) {
    this.triple = triple;
  }

  public DataLayout layout() {
    return layout;
  }

  public void setLayout(DataLayout layout) {
    this.layout = layout;
  }

  /** The lines of {@code module asm}; mutable. */
  public List<String> assembly() {
    return assembly;
  }

  /** The entries of a ThinLTO summary, as written; mutable. */
  public List<String> summary() {
    return summary;
  }

  /** Lists such as {@code !llvm.module.flags}, by name without the {@code !}; mutable. */
  public Map<String, List<MetadataNode>> namedMetadata() {
    return namedMetadata;
  }

  /** A snapshot of all globals, in the order in which they were added. */
  public synchronized List<GlobalValue> globals() {
    return new ArrayList<>(globals.values());
  }

  /** A snapshot of the functions, declarations included. */
  public List<Function> functions() {
    return globalsOf(Function.class);
  }

  /** A snapshot of the functions that have a body. */
  public List<Function> definitions() {
    List<Function> functions = functions();
    functions.removeIf(Function::isDeclaration);
    return functions;
  }

  public List<GlobalVariable> variables() {
    return globalsOf(GlobalVariable.class);
  }

  /** Aliases and ifuncs. */
  public List<GlobalAlias> aliases() {
    return globalsOf(GlobalAlias.class);
  }

  /** The global of that name (or number), without the {@code @}, or null. */
  public synchronized @Nullable GlobalValue global(String globalName) {
    GlobalValue named = globals.get(key(globalName, false));
    return named != null ? named : globals.get(key(globalName, true));
  }

  public @Nullable Function function(String functionName) {
    return global(functionName) instanceof Function function ? function : null;
  }

  public @Nullable GlobalVariable variable(String variableName) {
    return global(variableName) instanceof GlobalVariable variable ? variable : null;
  }

  /** Adds a global, whose name must be free. */
  public synchronized <T extends GlobalValue> T add(T global) {
    if (globals.putIfAbsent(key(global.name(), global.isNumbered()), global) != null) {
      throw new IllegalArgumentException("the module already has " + global);
    }
    global.module = this;
    return global;
  }

  /** Removes a global. The caller makes sure that nothing refers to it. */
  public synchronized void remove(GlobalValue global) {
    globals.remove(key(global.name(), global.isNumbered()), global);
  }

  /** Gives a global another name, which must be free, and moves it to the end. */
  public synchronized void rename(GlobalValue global, String newName) {
    if (globals.containsKey(newName)) {
      throw new IllegalArgumentException("the module already has @" + Names.identifier(newName));
    }
    remove(global);
    global.rename(newName);
    add(global);
  }

  /** {@code wanted} if no global has that name, otherwise that with a number added. */
  public synchronized String freeName(String wanted) {
    String free = wanted;
    for (int suffix = 1;
        globals.containsKey(free);
        suffix = Math.max(suffix + 1, suffix > 8 ? globals.size() : 0)) {
      free = wanted + "." + suffix;
    }
    return free;
  }

  /**
   * The declaration of an intrinsic, added if it is new. The overloads are the types in its name:
   * {@code declare(Intrinsic.SMAX, Type.I32)} is {@code @llvm.smax.i32}.
   */
  public synchronized Function declare(Intrinsic intrinsic, Type... overloads) {
    List<Type> types = List.of(overloads);
    String mangled = intrinsic.mangledName(types);
    Function known = function(mangled);
    if (known != null) {
      return known;
    }
    Function declared = new Function(mangled, intrinsic.type(types));
    declared.setAttributes(intrinsic.attributes());
    declared.setAddressSpace(layout.programAddressSpace());
    return add(declared);
  }

  private <T extends GlobalValue> List<T> globalsOf(Class<T> kind) {
    List<T> found = new ArrayList<>();
    for (GlobalValue global : globals()) {
      if (kind.isInstance(global)) {
        found.add(kind.cast(global));
      }
    }
    return found;
  }

  /** No name holds a zero byte, so {@code @0} and {@code @"0"} get different keys. */
  private static String key(String globalName, boolean numbered) {
    return numbered ? "\0" + globalName : globalName;
  }

  @Override
  public String toString() {
    return name;
  }
}
