package dev.decant.stage;

import dev.decant.error.DecantException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How many bad rows a load may set aside: a count, or a percentage of all its rows. */
public record RejectLimit(double amount, boolean percentage) implements Serializable {
    public static final RejectLimit NONE = new RejectLimit(0, false);

    private static final Pattern FORM = Pattern.compile("(\\d+)|(\\d*\\.?\\d+) ?%");

    /** Reads the {@code max-rejects} option. */
    public static RejectLimit parse(String option) {
        Matcher form = FORM.matcher(option.strip());
        if (!form.matches()) {
            throw DecantException.usage(
                    "--max-rejects " + option + " is neither a count nor a percentage", "write it as 100 or 0.5%");
        }
        boolean percentage = form.group(1) == null;
        return new RejectLimit(Double.parseDouble(form.group(percentage ? 2 : 1)), percentage);
    }

    /** Whether this many rejects are too many however many good rows may follow. */
    boolean isCertainlyExceeded(long rejected) {
        return amount == 0 ? rejected > 0 : !percentage && rejected > amount;
    }

    @Override
    public String toString() {
        return BigDecimal.valueOf(amount).stripTrailingZeros().toPlainString() + (percentage ? "%" : "");
    }

    public boolean isExceeded(long rejected, long loaded) {
        return percentage ? rejected * 100.0 > amount * (rejected + loaded) : rejected > amount;
    }
}
