package dev.decant.server.trigger;

import dev.decant.error.Place;
import dev.decant.report.Reporter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Keeps what one load reports, for the pages, and passes its warnings on to the log. */
public final class LoadReport implements Reporter {
    private static final int MOST_WARNINGS = 20;

    /** Something that a load has said of its inputs. */
    public record Warning(String text, String remedy) {}

    /** Bytes so far, and how many are expected; none if that is not known. */
    public record Bytes(long done, long expected) {
        Bytes plus(long moreDone, long moreExpected) {
            return new Bytes(done + moreDone, expected + moreExpected);
        }
    }

    /**
     * How far a load has come.
     *
     * @param moved when it last had any bytes or rows
     * @param note what it has said since then, such as that it waits for a lock
     */
    public record Progress(Instant started, Instant moved, Bytes downloaded, Bytes read, long rows, String note) {
        /** Also true before any byte has come. */
        public boolean isDownloading() {
            return downloaded.done() < downloaded.expected() || read.done() == 0;
        }
    }

    private final Reporter log;
    private final Instant started = Instant.now();
    private final List<Warning> warnings = new ArrayList<>();
    private Instant moved = started;
    private Bytes downloaded = new Bytes(0, 0);
    private Bytes read = new Bytes(0, 0);
    private long rows;
    private String note = "";

    LoadReport(Reporter log) {
        this.log = log;
    }

    synchronized Progress progress() {
        return new Progress(started, moved, downloaded, read, rows, note);
    }

    synchronized List<Warning> warnings() {
        return List.copyOf(warnings);
    }

    @Override
    public void warn(Place place, String reason, String remedy) {
        log.warn(place, reason, remedy);
        keep(new Warning(place.describe(reason), remedy));
    }

    @Override
    public synchronized void note(String sentence) {
        note = sentence;
    }

    @Override
    public synchronized void expectDownload(long count) {
        downloaded = downloaded.plus(0, count);
    }

    @Override
    public synchronized void download(long count, boolean wasExpected) {
        downloaded = downloaded.plus(count, 0);
        move();
    }

    @Override
    public synchronized void expectBytes(long count) {
        read = read.plus(0, count);
    }

    @Override
    public synchronized void readBytes(long count) {
        read = read.plus(count, 0);
        move();
    }

    @Override
    public synchronized void addRows(long count) {
        rows += count;
        move();
    }

    private void move() {
        moved = Instant.now();
        note = "";
    }

    private synchronized void keep(Warning warning) {
        if (warnings.size() < MOST_WARNINGS) {
            warnings.add(warning);
        } else if (warnings.size() == MOST_WARNINGS) {
            warnings.add(new Warning("there are more warnings in the server's log", ""));
        }
    }
}
