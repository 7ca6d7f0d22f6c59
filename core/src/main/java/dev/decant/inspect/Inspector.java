package dev.decant.inspect;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.flow.InputSet;
import dev.decant.format.Readers;
import dev.decant.inspect.Inspection.Doubt;
import dev.decant.inspect.Inspection.InputFacts;
import dev.decant.report.Reporter;
import dev.decant.schema.Schema;
import dev.decant.scratch.Scratch;
import dev.decant.stage.RejectLimit;
import dev.decant.stage.StageRequest;
import dev.decant.stage.Staged;
import dev.decant.stage.Stager;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Stages inputs as a load would, but into a scratch folder, so that what it tells is what a load would do. */
public final class Inspector {
    private static final RejectLimit ANY_NUMBER = new RejectLimit(100, true);

    /** Makes a stager, whose warnings are to become doubts. */
    public interface Stagers {
        Stager reportingTo(Reporter doubts) throws IOException;
    }

    private final Readers readers;
    private final Stager stager;
    private final Set<Doubt> doubts = new LinkedHashSet<>();
    private final Set<String> unsettled = ConcurrentHashMap.newKeySet();

    /** The readers should be silent, since the stager meets the same oddities. */
    public Inspector(Readers readers, Stagers stagers) throws IOException {
        this.readers = readers;
        this.stager = stagers.reportingTo(new Reporter() {
            @Override
            public void warn(Place place, String reason, String remedy) {
                add(place, reason, remedy, false);
            }

            @Override
            public void unsettled(String column) {
                unsettled.add(column);
            }
        });
    }

    /** Reads the inputs more than once. Bad rows become a doubt; what no reading can get past is thrown. */
    public Inspection inspect(InputSet inputs) throws IOException {
        List<InputFacts> facts = new ArrayList<>();
        inputs.forEach(input -> facts.add(InputProfiler.of(input, readers.open(input, stager.elementsPath(input)))));
        try {
            return describe(inputs, facts, RejectLimit.NONE);
        } catch (DecantException stop) {
            if (stop.failure() != Failure.BAD_DATA) {
                throw stop;
            }
            add(stop.place(), stop.reason(), stop.remedy(), true);
            return describe(inputs, facts, ANY_NUMBER);
        }
    }

    private Inspection describe(InputSet inputs, List<InputFacts> facts, RejectLimit limit) throws IOException {
        try (Scratch scratch = Scratch.create()) {
            Staged staged = stager.stage(
                    inputs, new StageRequest(scratch.folder(), Schema.EMPTY, null, List.of(), false, limit));
            return new Inspection(
                    facts,
                    staged.rows(),
                    staged.rejected(),
                    Statistics.of(staged),
                    List.copyOf(doubts),
                    Set.copyOf(unsettled));
        }
    }

    private synchronized void add(Place place, String reason, String remedy, boolean stopsLoad) {
        doubts.add(new Doubt(place, reason, remedy, stopsLoad));
    }
}
