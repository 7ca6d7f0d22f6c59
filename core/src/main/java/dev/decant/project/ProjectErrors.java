package dev.decant.project;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Gathers the mistakes of a project file, so that the user sees them all at once. */
final class ProjectErrors {
    private final List<DecantException> found = new ArrayList<>();

    void add(Place place, String reason, String remedy) {
        // An anchor's mistake is met again wherever the anchor is used.
        if (found.stream()
                .noneMatch(
                        known -> known.place().equals(place) && known.reason().equals(reason))) {
            found.add(DecantException.usage(place, reason, remedy));
        }
    }

    /** Returns the step's result, or notes its failure, at the given place unless it names its own. */
    <T> Optional<T> attempt(Place place, Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (DecantException e) {
            add(e.place().equals(Place.NOWHERE) ? place : e.place(), e.reason(), e.remedy());
            return Optional.empty();
        }
    }

    void check(Place place, Runnable step) {
        attempt(place, () -> {
            step.run();
            return step;
        });
    }

    int count() {
        return found.size();
    }

    InvalidProject toException() {
        return new InvalidProject(all());
    }

    /** Returns them in the order of their files and lines. */
    List<DecantException> all() {
        return found.stream()
                .sorted(Comparator.comparing(
                                (DecantException mistake) -> mistake.place().input())
                        .thenComparingLong(mistake -> mistake.place().line()))
                .toList();
    }
}
