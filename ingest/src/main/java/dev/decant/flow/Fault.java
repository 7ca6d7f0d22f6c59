package dev.decant.flow;

/**
 * What is wrong with one record.
 *
 * @param extraLines how many lines after the record's first the fault lies
 * @param column counted from 1, or 0 if the record is wrong as a whole
 * @param fatal true if the fault is not the record's own (bytes in another encoding, a limit), so that
 *     {@code max-rejects} does not apply
 */
public record Fault(String reason, String remedy, int extraLines, int column, boolean fatal) {
    /** A fault of the record as a whole, which makes it a bad row. */
    public static Fault badRow(String reason, String remedy) {
        return new Fault(reason, remedy, 0, 0, false);
    }

    public static Fault tooLarge(int limit) {
        String size = limit % (1 << 20) == 0 ? (limit >> 20) + " MiB" : limit + " bytes";
        return new Fault(
                "the record is larger than " + size,
                "look for a quote that never closes, or raise --max-record-size",
                0,
                0,
                true);
    }

    /** A sound document is the likelier cause in JSON. */
    public static Fault tooLargeJson(int limit) {
        return new Fault(
                tooLarge(limit).reason(),
                "to stream a document's large array, start --jq with its path, as in '.features[]' or '.data[]'; else raise --max-record-size, or look for a bracket that never closes",
                0,
                0,
                true);
    }
}
