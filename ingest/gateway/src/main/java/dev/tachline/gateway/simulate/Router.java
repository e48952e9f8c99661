package dev.tachline.gateway.simulate;

import dev.tachline.core.scenario.Scenario;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses among one model's nodes. It notices a dead node, and not a hung one. */
final class Router {
  /** A cached prefix is worth going to a node with up to this many more open requests. */
  private static final int AFFINITY_SLACK = 4;

  final List<Node> nodes = new ArrayList<>();
  private final Scenario.Routing routing;
  private final Dice dice;
  private long turn;

  Router(Scenario.Routing routing, Dice dice) {
    this.routing = routing;
    this.dice = dice;
  }

  /** Null when every node is dead. */
  @Nullable Node choose(Prompt prompt) {
    List<Node> alive = new ArrayList<>(nodes);
    alive.removeIf(Node::isDead);
    if (alive.isEmpty()) {
      return null;
    }
    // Ties go to each node in turn.
    Collections.rotate(alive, -(int) (turn++ % alive.size()));
    Node idlest = Collections.min(alive, Comparator.comparingInt(Node::openRequests));
    return switch (routing) {
      case LEAST_LOADED -> idlest;
      case ROUND_ROBIN -> alive.get(0);
      case RANDOM -> alive.get(dice.below(alive.size()));
      case PREFIX -> {
        alive.removeIf(node -> node.openRequests() > idlest.openRequests() + AFFINITY_SLACK);
        yield Collections.min(
            alive,
            Comparator.comparingInt((Node node) -> -node.cache.cachedTokens(prompt))
                .thenComparingInt(Node::openRequests));
      }
    };
  }
}
