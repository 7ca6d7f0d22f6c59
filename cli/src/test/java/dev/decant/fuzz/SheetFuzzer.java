package dev.decant.fuzz;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.cli.harness.TestWorkbooks;
import dev.decant.options.ReadOptions;
import java.io.IOException;
import java.util.Arrays;

/**
 * Reads workbooks. The text is the rows of an .xlsx or .ods sheet, or else changes to an .xls or its records. In
 * UTF-16 an .xlsx sheet is read by the XML parser alone, to which the scanner of plain rows is held.
 */
public final class SheetFuzzer {
    private static final byte[] RECORDS = TestWorkbooks.xlsRecords("months.xls");

    private static final byte[] CONTAINER = TestWorkbooks.saved("orders.xls");

    private SheetFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        Trial trial = new Trial(data, ReadOptions.Format.XLSX);
        String rows = new String(trial.text, UTF_8);
        trial.options.format = null;
        trial.options.sheet = "1";
        trial.options.noHeader = trial.variant() % 2 == 0;
        switch (trial.variant() / 2 % 4) {
            case 0 ->
                trial.readFile(
                        trial.variant() / 8 % 2 == 0
                                ? TestWorkbooks.xls(changed(RECORDS, trial.text))
                                : changed(CONTAINER, trial.text));
            case 1 -> trial.readFile(TestWorkbooks.ods(rows));
            default -> {
                Trial.Reading scanned = trial.readFile(TestWorkbooks.xlsx(rows, UTF_8));
                Trial.Reading parsed = trial.readFile(TestWorkbooks.xlsx(rows, UTF_16));
                // The parser alone takes a prefixed attribute for the plain one, and lets some control characters pass.
                if (parsed.error() == null && !rows.matches("(?s).*(:[rst]=|[\\x00-\\x1F&&[^\\t\\n\\r]]).*")) {
                    Trial.agree("the rows", parsed.comparable(), scanned.comparable());
                }
            }
        }
    }

    /** Each three bytes are a place and its new byte. */
    private static byte[] changed(byte[] original, byte[] changes) {
        byte[] bytes = Arrays.copyOf(original, original.length);
        for (int at = 0; at + 2 < changes.length; at += 3) {
            bytes[((changes[at] & 0xFF) << Byte.SIZE | (changes[at + 1] & 0xFF)) % bytes.length] = changes[at + 2];
        }
        return bytes;
    }
}
