package dev.decant.cluster;

import dev.decant.error.Place;
import dev.decant.report.Reporter;
import java.io.Serializable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps warnings and notes, each once, for the process that has the user's terminal. */
final class CollectedWarnings implements Reporter {
    /** A warning, or with no place, a note. */
    record Remark(@Nullable Place place, String text, String remedy) implements Serializable {
        void tell(Reporter reporter) {
            if (place == null) {
                reporter.note(text);
            } else {
                reporter.warn(place, text, remedy);
            }
        }
    }

    private final Set<Remark> remarks = new LinkedHashSet<>();

    @Override
    public synchronized void warn(Place place, String reason, String remedy) {
        remarks.add(new Remark(place, reason, remedy));
    }

    @Override
    public synchronized void note(String sentence) {
        remarks.add(new Remark(null, sentence, ""));
    }

    synchronized List<Remark> list() {
        return List.copyOf(remarks);
    }
}
