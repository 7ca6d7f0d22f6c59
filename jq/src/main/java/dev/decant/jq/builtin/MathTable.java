package dev.decant.jq.builtin;

import static java.util.Objects.requireNonNull;

import dev.decant.jq.eval.Count;
import dev.decant.jq.eval.Frame;
import dev.decant.jq.eval.Node;
import dev.decant.jq.ops.RaisedError;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.Value;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions of C's maths library, under their C names. */
final class MathTable {
    static final String SIGNATURES = """
            floor/0 ceil/0 round/0 trunc/0 rint/0 nearbyint/0 fabs/0 sqrt/0 cbrt/0 exp/0 exp2/0 exp10/0 expm1/0 \
            log/0 log2/0 log10/0 log1p/0 logb/0 significand/0 sin/0 cos/0 tan/0 asin/0 acos/0 atan/0 sinh/0 cosh/0 \
            tanh/0 asinh/0 acosh/0 atanh/0 gamma/0 lgamma/0 tgamma/0 erf/0 erfc/0 j0/0 j1/0 y0/0 y1/0 pow/2 atan2/2 \
            hypot/2 fmod/2 remainder/2 drem/2 fmin/2 fmax/2 fdim/2 copysign/2 nextafter/2 nexttoward/2 ldexp/2 \
            scalb/2 scalbln/2 jn/2 yn/2 fma/3 frexp/0 modf/0 lgamma_r/0 infinite/0 nan/0 isnan/0 isinfinite/0 isnormal/0
            """;

    private static final double LN_2 = Math.log(2);
    /** Past this, squaring overflows long after adding one has stopped mattering. */
    private static final double HUGE = 1e150;

    private MathTable() {}

    static @Nullable Builtin find(String signature) {
        DoubleUnaryOperator unary = unary(signature);
        if (unary != null) {
            return Builtin.of(input -> JsonNumber.of(unary.applyAsDouble(number(input))));
        }
        DoubleBinaryOperator binary = binary(signature);
        if (binary != null) {
            return Builtin.of2(
                    (input, first, second) -> JsonNumber.of(binary.applyAsDouble(number(first), number(second))),
                    Trait.IGNORES_INPUT);
        }
        return switch (signature) {
            case "infinite/0" -> Builtin.of(input -> JsonNumber.of(Double.POSITIVE_INFINITY), Trait.IGNORES_INPUT);
            case "nan/0" -> Builtin.of(input -> JsonNumber.of(Double.NaN), Trait.IGNORES_INPUT);
            case "isnan/0" -> test(Double::isNaN);
            case "isinfinite/0" -> test(Double::isInfinite);
            case "isnormal/0" -> test(value -> Double.isFinite(value) && Math.abs(value) >= Double.MIN_NORMAL);
            case "frexp/0" ->
                pair(
                        value -> isScalable(value) ? significand(value) / 2 : value,
                        value -> isScalable(value) ? logb(value) + 1 : 0);
            case "modf/0" ->
                pair(value -> Math.copySign(Double.isInfinite(value) ? 0 : value % 1, value), MathTable::truncate);
            case "lgamma_r/0" ->
                pair(SpecialFunctions::logGamma, value -> value < 0 && SpecialFunctions.gamma(value) < 0 ? -1 : 1);
            case "fma/3" -> Builtin.ofNode(3, Count.ONE, MathTable::fusedMultiplyAdd, Trait.IGNORES_INPUT);
            default -> null;
        };
    }

    private static @Nullable DoubleUnaryOperator unary(String signature) {
        return switch (signature) {
            case "floor/0" -> Math::floor;
            case "ceil/0" -> Math::ceil;
            case "round/0" -> value -> truncate(value + Math.copySign(Math.nextDown(0.5), value));
            case "trunc/0" -> MathTable::truncate;
            case "rint/0", "nearbyint/0" -> Math::rint;
            case "fabs/0" -> Math::abs;
            case "sqrt/0" -> Math::sqrt;
            case "cbrt/0" -> Math::cbrt;
            case "exp/0" -> Powers::exp;
            case "exp2/0" -> value -> Powers.pow(2, value);
            case "exp10/0" -> value -> Powers.pow(10, value);
            case "expm1/0" -> Math::expm1;
            case "log/0" -> Powers::log;
            case "log2/0" -> MathTable::log2;
            case "log10/0" -> Math::log10;
            case "log1p/0" -> Math::log1p;
            case "logb/0" -> MathTable::logb;
            case "significand/0" -> value -> isScalable(value) ? significand(value) : value;
            case "sin/0" -> Math::sin;
            case "cos/0" -> Math::cos;
            case "tan/0" -> Math::tan;
            case "asin/0" -> Math::asin;
            case "acos/0" -> Math::acos;
            case "atan/0" -> Math::atan;
            case "sinh/0" -> Math::sinh;
            case "cosh/0" -> Math::cosh;
            case "tanh/0" -> Math::tanh;
            case "asinh/0" -> value -> Math.copySign(inverseSinh(Math.abs(value)), value);
            case "acosh/0" ->
                value -> value > HUGE
                        ? Math.log(value) + LN_2
                        : Math.log1p(value - 1 + Math.sqrt((value - 1) * (value + 1)));
            case "atanh/0" -> value -> Math.log1p(2 * value / (1 - value)) / 2;
            case "gamma/0", "lgamma/0" -> SpecialFunctions::logGamma;
            case "tgamma/0" -> SpecialFunctions::gamma;
            case "erf/0" -> SpecialFunctions::erf;
            case "erfc/0" -> SpecialFunctions::erfc;
            case "j0/0" -> value -> SpecialFunctions.besselJ(0, value);
            case "j1/0" -> value -> SpecialFunctions.besselJ(1, value);
            case "y0/0" -> value -> SpecialFunctions.besselY(0, value);
            case "y1/0" -> value -> SpecialFunctions.besselY(1, value);
            default -> null;
        };
    }

    private static @Nullable DoubleBinaryOperator binary(String signature) {
        return switch (signature) {
            case "pow/2" -> Powers::pow;
            case "atan2/2" -> Math::atan2;
            case "hypot/2" -> Math::hypot;
            case "fmod/2" -> (left, right) -> left % right;
            case "remainder/2", "drem/2" -> Math::IEEEremainder;
            case "fmin/2" -> (left, right) -> Double.isNaN(left) || right < left ? right : left;
            case "fmax/2" -> (left, right) -> Double.isNaN(left) || right > left ? right : left;
            case "fdim/2" -> (left, right) -> left <= right ? 0 : left - right;
            case "copysign/2" -> Math::copySign;
            case "nextafter/2", "nexttoward/2" -> Math::nextAfter;
            case "ldexp/2", "scalb/2", "scalbln/2" -> (value, exponent) -> Math.scalb(value, (int) exponent);
            case "jn/2" -> (order, value) -> SpecialFunctions.besselJ((int) order, value);
            case "yn/2" -> (order, value) -> SpecialFunctions.besselY((int) order, value);
            default -> null;
        };
    }

    private static Builtin test(DoublePredicate test) {
        return Builtin.of(input -> Value.of(input instanceof JsonNumber number && test.test(number.doubleValue())));
    }

    private static Builtin pair(DoubleUnaryOperator first, DoubleUnaryOperator second) {
        return Builtin.of(input -> JsonArray.of(
                JsonNumber.of(first.applyAsDouble(number(input))), JsonNumber.of(second.applyAsDouble(number(input)))));
    }

    private static Node fusedMultiplyAdd(Node[] arguments) {
        return new Node() {
            @Override
            public Value eval(Frame frame, Value input) {
                Value addend = requireNonNull(arguments[2].eval(frame, input));
                Value right = requireNonNull(arguments[1].eval(frame, input));
                Value left = requireNonNull(arguments[0].eval(frame, input));
                return JsonNumber.of(Math.fma(number(left), number(right), number(addend)));
            }
        };
    }

    private static double number(Value value) {
        if (value instanceof JsonNumber number) {
            return number.doubleValue();
        }
        throw RaisedError.about(value, "number required");
    }

    private static double truncate(double value) {
        return value < 0 ? Math.ceil(value) : Math.floor(value);
    }

    private static boolean isScalable(double value) {
        return value != 0 && Double.isFinite(value);
    }

    private static double logb(double value) {
        if (!isScalable(value)) {
            return Math.log(Math.abs(value));
        }
        return Math.abs(value) < Double.MIN_NORMAL ? logb(value * 0x1p64) - 64 : Math.getExponent(value);
    }

    private static double significand(double value) {
        return Math.scalb(value, (int) -logb(value));
    }

    /** Splitting off the nearest power of two keeps those powers exact. */
    private static double log2(double value) {
        if (value < 0 || !isScalable(value)) {
            return Math.log(value);
        }
        double exponent = logb(value) + (significand(value) > Math.sqrt(2) ? 1 : 0);
        return exponent + Math.log(Math.scalb(value, (int) -exponent)) / LN_2;
    }

    private static double inverseSinh(double value) {
        return value > HUGE ? Math.log(value) + LN_2 : Math.log1p(value + value * value / (1 + Math.hypot(1, value)));
    }
}
