package dev.assay.exec;

import org.graalvm.polyglot.Context;

/**
 * The polyglot context of the executors that Graal compiles for. It holds no guest state, so one
 * serves the whole process.
 */
final class GraalContext {
  static final Context SHARED = create();

  private GraalContext() {}

  private static Context create() {
    Context.Builder builder =
        Context.newBuilder(AssayLanguage.ID)
            .allowExperimentalOptions(true)
            .option("engine.WarnInterpreterOnly", "false");
    if (Tuning.canCompile()) {
      // A system property lets a user see or change what the compiler does.
      Tuning.OPTIONS.forEach(
          (name, value) -> builder.option(name, System.getProperty("polyglot." + name, value)));
    }
    Context context = builder.build();
    context.initialize(AssayLanguage.ID);
    return context;
  }
}
