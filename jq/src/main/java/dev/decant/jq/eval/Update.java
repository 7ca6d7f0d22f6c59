package dev.decant.jq.eval;

import dev.decant.jq.ops.Access;
import dev.decant.jq.ops.Deletion;
import dev.decant.json.ArrayBuilder;
import dev.decant.json.JsonArray;
import dev.decant.json.Value;

/** {@code paths |= change} for any path expression; every other assignment, and {@code del}, is written as this one. */
public final class Update extends Node {
    private final Node paths;
    private final Node change;

    public Update(Node paths, Node change) {
        this.paths = paths;
        this.change = change;
    }

    @Override
    public Value eval(Frame frame, Value input) {
        Value[] result = {input};
        ArrayBuilder doomed = new ArrayBuilder(0);
        paths.trace(frame, input, Trail.at(input), (output, trail) -> {
            JsonArray path = trail.pathOf(output);
            Value replacement = change.eval(frame, result[0] == input ? output : Access.getPath(result[0], path));
            if (replacement == null) {
                doomed.add(path);
            } else {
                result[0] = Access.setPath(result[0], path, replacement);
            }
            return true;
        });
        return doomed.size() == 0 ? result[0] : Deletion.deletePaths(result[0], doomed.build());
    }
}
