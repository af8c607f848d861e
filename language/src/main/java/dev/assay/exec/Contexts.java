package dev.assay.exec;

import java.util.Map;
import org.graalvm.polyglot.Context;

/**
 * The polyglot contexts that executors run in. They hold no guest state, so two serve the whole
 * process.
 */
final class Contexts {
  private Contexts() {}

  private static final class Compiling {
    static final Context CONTEXT = create(Tuning.OPTIONS);
  }

  private static final class Interpreting {
    static final Context CONTEXT = create(Map.of("engine.Compilation", "false"));
  }

  static Context shared(boolean compiles) {
    return compiles ? Compiling.CONTEXT : Interpreting.CONTEXT;
  }

  private static Context create(Map<String, String> compilerOptions) {
    Context.Builder builder =
        Context.newBuilder(AssayLanguage.ID)
            .allowExperimentalOptions(true)
            .option("engine.WarnInterpreterOnly", "false");
    if (Tuning.canCompile()) {
      // A system property lets a user see or change what the compiler does.
      compilerOptions.forEach(
          (name, value) -> builder.option(name, System.getProperty("polyglot." + name, value)));
    }
    Context context = builder.build();
    context.initialize(AssayLanguage.ID);
    return context;
  }
}
