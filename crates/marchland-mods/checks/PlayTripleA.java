import games.strategy.engine.data.GameData;
import games.strategy.engine.data.GameParser;
import games.strategy.engine.data.PlayerID;
import games.strategy.engine.data.Territory;
import games.strategy.engine.framework.ServerGame;
import games.strategy.engine.gamePlayer.IGamePlayer;
import games.strategy.net.HeadlessServerMessenger;
import games.strategy.net.Messengers;
import games.strategy.triplea.ResourceLoader;
import games.strategy.triplea.TripleA;
import games.strategy.triplea.attachments.TerritoryAttachment;
import games.strategy.triplea.settings.ClientSetting;
import games.strategy.triplea.ui.mapdata.MapData;
import java.awt.Point;
import java.io.FileInputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import javax.imageio.ImageIO;

/** Loads a map in TripleA's own engine, and has its computer players play. Takes the game's file and the rounds. */
public class PlayTripleA {
    public static void main(String[] arguments) {
        try {
            var stream = new FileInputStream(arguments[0]);
            GameData game = new GameParser(arguments[0]).parse(stream, new AtomicReference<>(), false);
            inspect(game);
            play(game, Integer.parseInt(arguments[1]));
        } catch (Throwable failure) {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
        // The engine's threads would keep the program alive.
        Runtime.getRuntime().halt(0);
    }

    static void require(boolean holds, String what) {
        if (!holds) {
            throw new AssertionError(what);
        }
    }

    static void inspect(GameData game) throws Exception {
        var files = ResourceLoader.getMapResourceLoader((String) game.getProperties().get("mapName"));
        var board = new MapData(files);
        board.verify(game);
        List<Territory> territories = game.getMap().getTerritories();
        for (Territory territory : territories) {
            Point centre = board.getCenter(territory);
            var polygons = board.getPolygons(territory).stream();
            boolean holdsCentre = polygons.anyMatch(it -> it.contains(centre.x + 0.5, centre.y + 0.5));
            require(holdsCentre, territory + " lacks its centre");
            require(!game.getMap().getNeighbors(territory).isEmpty(), territory + " is isolated");
        }
        for (PlayerID player : game.getPlayerList()) {
            var capitals = TerritoryAttachment.getAllCurrentlyOwnedCapitals(player, game);
            require(capitals.size() == 1 && !capitals.get(0).getUnits().isEmpty(), player + " lacks a manned capital");
            for (var unit : game.getUnitTypeList()) {
                String picture = "units/" + player.getName() + "/" + unit.getName() + ".png";
                require(ImageIO.read(files.getResource(picture)) != null, picture + " is no image");
            }
        }
        require(ImageIO.read(files.getResource("smallMap.jpeg")) != null, "the small map is no image");
        long seas = territories.stream().filter(Territory::isWater).count();
        require(seas > 0 && game.getPlayerList().size() > 1, "a game needs seas and players");
        System.out.printf(
                "loaded %d territories, %d sea zones, %d players and %d units%n",
                territories.size() - seas, seas, game.getPlayerList().size(), game.getUnits().getUnits().size());
    }

    static void play(GameData game, int rounds) throws Exception {
        ClientSetting.AI_PAUSE_DURATION.save("0");
        Map<String, String> seats = new HashMap<>();
        game.getPlayerList().forEach(player -> seats.put(player.getName(), TripleA.WEAK_COMPUTER_PLAYER_TYPE));
        Set<IGamePlayer> players = game.getGameLoader().createPlayers(seats);
        var server = new ServerGame(game, players, new HashMap<>(), new Messengers(new HeadlessServerMessenger()));
        game.getGameLoader().startGame(server, players, true);
        long before = heldTerritories(game);
        var thread = new Thread(server::startGame);
        thread.start();
        while (game.getSequence().getRound() <= rounds) {
            thread.join(100);
            require(thread.isAlive(), "the game stopped in round " + game.getSequence().getRound());
        }
        long after = heldTerritories(game);
        require(after > before, "nobody conquered anything");
        System.out.printf("played %d rounds: players hold %d territories, from %d%n", rounds, after, before);
    }

    static long heldTerritories(GameData game) {
        return game.getMap().getTerritories().stream().filter(territory -> !territory.getOwner().isNull()).count();
    }
}
