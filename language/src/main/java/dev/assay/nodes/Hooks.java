package dev.assay.nodes;

import com.oracle.truffle.api.source.Source;
import dev.assay.ir.GlobalObject;
import dev.assay.nodes.fast.ComparisonListener;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the nodes of one program do besides running it.
 *
 * @param bodies gives the body to run for a function of the module
 * @param placement gives a symbol's address, or 0 for any
 * @param counts whether to keep a {@link Tally} of each function
 * @param tier what runs hot code
 * @param warmUp how often code is interpreted before it becomes bytecode
 * @param source the module's text, when Truffle's tools are to see the nodes
 */
public record Hooks(
    UnaryOperator<dev.assay.ir.Function> bodies,
    ToLongFunction<GlobalObject> placement,
    boolean counts,
    Tier tier,
    long warmUp,
    Consumer<Translation> translations,
    @Nullable CallListener calls,
    @Nullable ComparisonListener comparisons,
    @Nullable Tracer tracer,
    @Nullable Source source) {}
