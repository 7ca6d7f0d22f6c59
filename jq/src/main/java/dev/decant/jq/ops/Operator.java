package dev.decant.jq.ops;

import dev.decant.json.JsonNumber;
import dev.decant.json.Value;

/** The operators that take two values and give one. */
public enum Operator {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    REMAINDER("%"),
    EQUAL("=="),
    NOT_EQUAL("!="),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">=");

    private final String symbol;

    Operator(String symbol) {
        this.symbol = symbol;
    }

    public static Operator of(String symbol) {
        for (Operator operator : values()) {
            if (operator.symbol.equals(symbol)) {
                return operator;
            }
        }
        throw new IllegalArgumentException(symbol);
    }

    public Value apply(Value left, Value right) {
        return switch (this) {
            case ADD -> Arithmetic.add(left, right);
            case SUBTRACT -> Arithmetic.subtract(left, right);
            case MULTIPLY -> Arithmetic.multiply(left, right);
            case DIVIDE -> Arithmetic.divide(left, right);
            case REMAINDER -> Arithmetic.remainder(left, right);
            case EQUAL -> Value.of(areEqual(left, right));
            case NOT_EQUAL -> Value.of(!areEqual(left, right));
            case LESS -> Value.of(compare(left, right) < 0);
            case LESS_OR_EQUAL -> Value.of(compare(left, right) <= 0);
            case GREATER -> Value.of(compare(left, right) > 0);
            case GREATER_OR_EQUAL -> Value.of(compare(left, right) >= 0);
        };
    }

    private static boolean areEqual(Value left, Value right) {
        if (left.kind() == right.kind()) {
            return left.equals(right);
        } else if (left instanceof JsonNumber || right instanceof JsonNumber) {
            return Cells.asNumber(left).equals(Cells.asNumber(right));
        }
        return left != Value.NULL
                && right != Value.NULL
                && Cells.asBoolean(left).equals(Cells.asBoolean(right));
    }

    /** Every string is greater than every number, which for a cell of a table would be a wrong answer in silence. */
    private static int compare(Value left, Value right) {
        if (left.isUntyped() || right.isUntyped()) {
            Value first = Cells.asNumber(left);
            Value second = Cells.asNumber(right);
            if (first instanceof JsonNumber && second instanceof JsonNumber) {
                return order(first, second);
            } else if (left instanceof JsonNumber || right instanceof JsonNumber) {
                throw RaisedError.about(left, right, "cannot be compared, as the cell is not a plain number");
            }
        }
        return order(left, right);
    }

    /** In a comparison, unlike in a sort, NaN is less than itself. */
    private static int order(Value left, Value right) {
        int order = left.compareTo(right);
        return order == 0 && left instanceof JsonNumber number && Double.isNaN(number.doubleValue()) ? -1 : order;
    }
}
