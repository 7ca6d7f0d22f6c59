package dev.decant.jq.ops;

import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonString;
import dev.decant.json.Value;

/** The cells of a table, which are strings though they may spell numbers; see {@link Value#isUntyped()}. */
public final class Cells {
    private static final int LONGEST_NUMBER = 64;

    private Cells() {}

    /** Whether a condition holds. A cell that spells false would, as any string does, so it is refused. */
    public static boolean holds(Value condition) {
        if (condition instanceof JsonString && asBoolean(condition) == Value.FALSE) {
            throw RaisedError.about(condition, "cannot be a condition, as a cell needs == true or != null");
        }
        return condition.isTruthy();
    }

    /** Refuses to join or split cells where the result would pass for their sum or their quotient. */
    public static void refuseArithmetic(JsonString left, JsonString right, String verb) {
        if (looksLikeNumber(left) && looksLikeNumber(right)) {
            throw RaisedError.about(left, right, "cannot be " + verb + ", as a cell needs tonumber or tostring first");
        }
    }

    /** The boolean that a cell spells, in any case, or else the value itself. */
    static Value asBoolean(Value value) {
        if (value instanceof JsonString cell && cell.isUntyped() && cell.byteLength() <= "false".length()) {
            String word = cell.toString();
            return word.equalsIgnoreCase("true") ? Value.TRUE : word.equalsIgnoreCase("false") ? Value.FALSE : value;
        }
        return value;
    }

    /** Keys to order by, with numbers in place of the cells that spell them; the same array if it has no such cell. */
    @SuppressWarnings("ReferenceEquality") // It only asks whether a key was replaced.
    public static Value[] asSortKeys(Value[] keys) {
        Value[] result = keys;
        for (int index = 0; index < keys.length; index++) {
            Value key = keys[index] instanceof JsonArray parts && hasCell(parts)
                    ? JsonArray.of(asSortKeys(parts.toArray()))
                    : asNumber(keys[index]);
            if (key != keys[index]) {
                result = result == keys ? keys.clone() : result;
                result[index] = key;
            }
        }
        return result;
    }

    /** The number that a cell spells, or else the value itself. */
    static Value asNumber(Value value) {
        JsonNumber number = value instanceof JsonString cell && cell.isUntyped()
                ? JsonNumber.parse(cell.bytes(), cell.start(), cell.end())
                : null;
        return number != null && number.isLiteral() ? number : value;
    }

    /** In any country's spelling, such as {@code 1.234,5}. */
    private static boolean looksLikeNumber(JsonString text) {
        if (!text.isUntyped() || text.byteLength() > LONGEST_NUMBER) {
            return false;
        }
        boolean hasDigit = false;
        for (int at = text.start(); at < text.end(); at++) {
            int unit = text.bytes()[at];
            if (unit >= '0' && unit <= '9') {
                hasDigit = true;
            } else if ((hasDigit ? "+-.,' eE" : "+-., ").indexOf(unit) < 0) {
                return false;
            }
        }
        return hasDigit;
    }

    private static boolean hasCell(JsonArray array) {
        for (int index = 0; !array.isParsed() && index < array.size(); index++) {
            if (array.valueAt(index).isUntyped()) {
                return true;
            }
        }
        return false;
    }
}
