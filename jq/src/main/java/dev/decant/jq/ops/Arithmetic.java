package dev.decant.jq.ops;

import dev.decant.json.ArrayBuilder;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The arithmetic operators, for every pair of types that has them. */
public final class Arithmetic {
    private static final int MAX_SCANNED = 8;
    private static final int MAX_STRING_BYTES = Integer.MAX_VALUE - 32;

    private Arithmetic() {}

    public static Value add(Value left, Value right) {
        if (left instanceof JsonNumber first && right instanceof JsonNumber second) {
            return JsonNumber.of(first.doubleValue() + second.doubleValue());
        } else if (left == Value.NULL || right == Value.NULL) {
            return left == Value.NULL ? right : left;
        } else if (left instanceof JsonString first && right instanceof JsonString second) {
            Cells.refuseArithmetic(first, second, "added");
            return first.concat(second);
        } else if (left instanceof JsonArray first && right instanceof JsonArray second) {
            return first.concat(second);
        } else if (left instanceof JsonObject first && right instanceof JsonObject second) {
            return first.merge(second);
        }
        throw RaisedError.about(left, right, "cannot be added");
    }

    public static Value negate(Value value) {
        if (value instanceof JsonNumber number) {
            return number.negate();
        }
        throw RaisedError.about(value, "cannot be negated");
    }

    static Value subtract(Value left, Value right) {
        if (left instanceof JsonNumber first && right instanceof JsonNumber second) {
            return JsonNumber.of(first.doubleValue() - second.doubleValue());
        } else if (left instanceof JsonArray first && right instanceof JsonArray second) {
            return difference(first, second);
        }
        throw RaisedError.about(left, right, "cannot be subtracted");
    }

    static Value multiply(Value left, Value right) {
        if (left instanceof JsonNumber first && right instanceof JsonNumber second) {
            return JsonNumber.of(first.doubleValue() * second.doubleValue());
        } else if (left instanceof JsonString text && right instanceof JsonNumber times) {
            return repeat(text, times.doubleValue());
        } else if (left instanceof JsonNumber times && right instanceof JsonString text) {
            return repeat(text, times.doubleValue());
        } else if (left instanceof JsonObject first && right instanceof JsonObject second) {
            return mergeDeeply(first, second);
        }
        throw RaisedError.about(left, right, "cannot be multiplied");
    }

    static Value divide(Value left, Value right) {
        if (left instanceof JsonNumber first && right instanceof JsonNumber second) {
            if (second.doubleValue() == 0) {
                throw RaisedError.about(left, right, "cannot be divided because the divisor is zero");
            }
            return JsonNumber.of(first.doubleValue() / second.doubleValue());
        } else if (left instanceof JsonString text && right instanceof JsonString separator) {
            Cells.refuseArithmetic(text, separator, "divided");
            return Texts.split(text, separator);
        }
        throw RaisedError.about(left, right, "cannot be divided");
    }

    static Value remainder(Value left, Value right) {
        if (!(left instanceof JsonNumber first && right instanceof JsonNumber second)) {
            throw RaisedError.about(left, right, "cannot be divided (remainder)");
        } else if (Double.isNaN(first.doubleValue()) || Double.isNaN(second.doubleValue())) {
            return JsonNumber.of(Double.NaN);
        }
        long divisor = (long) second.doubleValue();
        if (divisor == 0) {
            throw RaisedError.about(left, right, "cannot be divided (remainder) because the divisor is zero");
        }
        return JsonNumber.of((double) ((long) first.doubleValue() % divisor));
    }

    private static Value difference(JsonArray array, JsonArray removed) {
        List<Value> listed = Arrays.asList(removed.toArray());
        Set<Value> hashed = Math.min(array.size(), removed.size()) > MAX_SCANNED ? new HashSet<>(listed) : null;
        ArrayBuilder rest = new ArrayBuilder(array.size());
        for (int index = 0; index < array.size(); index++) {
            Value element = array.valueAt(index);
            if (!(hashed == null ? listed.contains(element) : hashed.contains(element))) {
                rest.add(element);
            }
        }
        return rest.build();
    }

    private static Value repeat(JsonString text, double times) {
        if (Cells.asNumber(text) instanceof JsonNumber) {
            // Repeated once, as by 1.21, it would pass for the product.
            throw RaisedError.about(text, "cannot be multiplied, as a cell needs tonumber first");
        } else if (!(times >= 0)) {
            return Value.NULL;
        }
        long length = (long) (int) times * text.byteLength();
        if (length > MAX_STRING_BYTES) {
            throw new RaisedError("Repeat string result too long");
        }
        byte[] repeated = new byte[(int) length];
        int filled = Math.min(repeated.length, text.byteLength());
        System.arraycopy(text.bytes(), text.start(), repeated, 0, filled);
        while (filled < repeated.length) {
            int count = Math.min(filled, repeated.length - filled);
            System.arraycopy(repeated, 0, repeated, filled, count);
            filled += count;
        }
        return JsonString.of(repeated);
    }

    private static JsonObject mergeDeeply(JsonObject base, JsonObject overlay) {
        Value[] values = overlay.toArray();
        for (int index = 0; index < values.length; index++) {
            if (values[index] instanceof JsonObject inner && base.get(overlay.keyAt(index)) instanceof JsonObject old) {
                values[index] = mergeDeeply(old, inner);
            }
        }
        return base.merge(JsonObject.of(overlay.keys(), values));
    }
}
