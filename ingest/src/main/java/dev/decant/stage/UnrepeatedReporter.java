package dev.decant.stage;

import dev.decant.error.Place;
import dev.decant.report.Reporter;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Gives each warning once, however many passes come upon its cause. */
final class UnrepeatedReporter implements Reporter {
    private final Reporter target;
    private final Set<String> said = ConcurrentHashMap.newKeySet();

    UnrepeatedReporter(Reporter target) {
        this.target = target;
    }

    @Override
    public void warn(Place place, String reason, String remedy) {
        if (said.add(place.describe(reason))) {
            target.warn(place, reason, remedy);
        }
    }

    @Override
    public void unsettled(String column) {
        target.unsettled(column);
    }

    @Override
    public void note(String sentence) {
        if (said.add(sentence)) {
            target.note(sentence);
        }
    }

    @Override
    public void addRows(long count) {
        target.addRows(count);
    }
}
