package dev.decant.report;

import dev.decant.error.Place;

/** Receives what a command has to say besides its result. Any thread may call it. */
public interface Reporter {
    /** Says nothing; for passes over inputs that have been reported on already. */
    Reporter SILENT = (place, reason, remedy) -> {};

    /** Something the user should know even in a pipe. The remedy may be empty. */
    void warn(Place place, String reason, String remedy);

    /** Names a column that stays text until the user answers a warning. */
    default void unsettled(String column) {}

    /** Something worth a line on a terminal only. */
    default void note(String sentence) {}

    /** Adds to the number of source bytes that the command expects to read. */
    default void expectBytes(long count) {}

    /** Adds to the number of source bytes read, as they lie in the source. */
    default void readBytes(long count) {}

    /** Adds to the bytes that downloads are expected to bring. They are work like reading, and are read afterwards. */
    default void expectDownload(long count) {
        expectBytes(count);
    }

    /** Adds to the bytes that have been downloaded, of those that are expected or of a download of unknown size. */
    default void download(long count, boolean wasExpected) {
        readBytes(wasExpected ? count : 0);
    }

    /** Adds to the number of rows produced. */
    default void addRows(long count) {}
}
