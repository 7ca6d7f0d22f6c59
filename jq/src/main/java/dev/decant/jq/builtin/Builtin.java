package dev.decant.jq.builtin;

import static java.util.Objects.requireNonNull;

import dev.decant.jq.eval.Count;
import dev.decant.jq.eval.Frame;
import dev.decant.jq.eval.Node;
import dev.decant.json.Value;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** A function written in Java. Its first arguments are plain values; any others are filters, for it to run. */
public final class Builtin {
    private final int valueArguments;
    private final Count count;
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    /** A {@link Factory}, or a function of values, which is wrapped only when a node is needed. */
    private final Object implementation;

    /** A function of the input alone. */
    public interface Unary {
        Value apply(Value input);
    }

    /** A function of the input and one argument. */
    interface Binary {
        Value apply(Value input, Value argument);
    }

    /** A function of the input and two arguments. */
    interface Ternary {
        Value apply(Value input, Value first, Value second);
    }

    /** Makes the node for one call. */
    interface Factory {
        Node create(Node[] arguments);
    }

    private Builtin(int valueArguments, Count count, Object implementation, Trait... traits) {
        this.valueArguments = valueArguments;
        this.count = count;
        this.implementation = implementation;
        Collections.addAll(this.traits, traits);
    }

    public static Builtin of(Unary function, Trait... traits) {
        return new Builtin(0, Count.ONE, function, traits);
    }

    static Builtin of1(Binary function, Trait... traits) {
        return new Builtin(1, Count.ONE, function, traits);
    }

    static Builtin of2(Ternary function, Trait... traits) {
        return new Builtin(2, Count.ONE, function, traits);
    }

    static Builtin ofNode(int valueArguments, Count count, Factory factory, Trait... traits) {
        return new Builtin(valueArguments, count, factory, traits);
    }

    public int valueArguments() {
        return valueArguments;
    }

    public Count count(Count ofLastArgument) {
        return has(Trait.FOLLOWS_ARGUMENT) && ofLastArgument == Count.ONE ? Count.ONE : count;
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public Set<Trait> traits() {
        return Collections.unmodifiableSet(traits);
    }

    public boolean passesInputTo(int argument) {
        return argument < valueArguments || has(Trait.IGNORES_INPUT);
    }

    public Node node(Node[] arguments) {
        if (implementation instanceof Unary function) {
            return new Node() {
                @Override
                public Value eval(Frame frame, Value input) {
                    return function.apply(input);
                }
            };
        } else if (implementation instanceof Binary function) {
            return applying(function, arguments[0]);
        } else if (implementation instanceof Ternary function) {
            return applying(function, arguments[0], arguments[1]);
        }
        return ((Factory) implementation).create(arguments);
    }

    private static Node applying(Binary function, Node argument) {
        return new Node() {
            @Override
            public Value eval(Frame frame, Value input) {
                return function.apply(input, requireNonNull(argument.eval(frame, input)));
            }
        };
    }

    private static Node applying(Ternary function, Node first, Node second) {
        return new Node() {
            @Override
            public Value eval(Frame frame, Value input) {
                Value last = requireNonNull(second.eval(frame, input));
                return function.apply(input, requireNonNull(first.eval(frame, input)), last);
            }
        };
    }
}
