openapi: 3.1.0
info:
  title: spawnited
  description: Shapes a game's terrain. Units are metres and degrees; a map lies round the origin unless it has a center; x runs east, z south and y up. A request's unknown field is an error. Later versions add fields, codes and frame types to replies, so clients ignore those that they do not know.
  license:
    name: MIT
    identifier: MIT
  version: 0.2.0
paths:
  /maps:
    get:
      tags:
      - maps
      summary: List the maps
      operationId: listMaps
      responses:
        '200':
          description: The maps.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MapList'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      tags:
      - maps
      summary: Add a map to the game
      operationId: addMap
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMap'
            example:
              name: island
              size: 128
              hills:
                amplitude: 8
        required: true
      responses:
        '200':
          description: 'With dryRun: it could be.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MapEntry'
        '201':
          description: Its file is written.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MapEntry'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}:
    get:
      tags:
      - reads
      summary: Describe a map
      operationId: describeMap
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The map in brief.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Description'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      tags:
      - maps
      summary: Delete a map
      description: Its file moves to a bin in .spawnite/, where it stays until someone removes it.
      operationId: deleteMap
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      responses:
        '200':
          description: Where its file went.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Deleted'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      tags:
      - maps
      summary: Rename a map
      operationId: renameMap
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Rename'
            example:
              name: valley
        required: true
      responses:
        '200':
          description: Its file has the new name.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MapEntry'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/storage:
    get:
      tags:
      - maps
      summary: Tell where a map's grids are kept
      operationId: getStorage
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      responses:
        '200':
          description: How it is stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StorageAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      tags:
      - maps
      summary: Move a map's grids to region files, or into its own file
      description: It also writes back region files that have gone missing or been damaged since the map loaded.
      operationId: setStorage
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SetStorage'
            example:
              storage: regions
        required: true
      responses:
        '200':
          description: How it is stored now.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StorageAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /sketch:
    post:
      tags:
      - maps
      summary: Sketch a map before adding it
      description: Takes what adding a map takes, but for `from`, and writes nothing. The name is not judged.
      operationId: sketchMap
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMap'
            example:
              name: island
              size: 512
              style: island
              seed: 3
        required: true
      responses:
        '200':
          description: Its facts, and its ground on a coarse grid.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sketch'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/terrain:
    post:
      tags:
      - edits
      summary: Edit the ground
      description: Runs one edit, or a batch as one revision. The answer comes once the map's file holds it.
      operationId: editTerrain
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EditRequest'
            example:
              tool: sculpt
              at:
              - 12
              - 40
              radius: 6
              strength: 0.5
        required: true
      responses:
        '200':
          description: What the edit did.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EditAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /work:
    get:
      tags:
      - edits
      summary: List the requests that are running
      operationId: listWork
      responses:
        '200':
          description: Each with how far it has come.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkList'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /work/{id}:
    delete:
      tags:
      - edits
      summary: Cancel a running request
      description: Its own request is answered with `cancelled`, unless it was already being written. Hanging up cancels it too.
      operationId: cancelWork
      parameters:
      - name: id
        in: path
        description: The id that the list gives.
        required: true
        schema:
          type: string
      responses:
        '200':
          description: What was told to stop.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkList'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/query:
    get:
      tags:
      - reads
      summary: Read the ground at a spot
      operationId: querySpot
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      - name: at
        in: query
        description: x,z in metres from the origin, or a name.
        required: true
        schema:
          type: string
        example: 12,40
      responses:
        '200':
          description: The ground there.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/QueryAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      tags:
      - reads
      summary: Read the ground at many spots
      operationId: queryPoints
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PointsQuery'
            example:
              points:
              - - 0
                - 0
              - - 12
                - 40
        required: true
      responses:
        '200':
          description: The ground at each.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PointsAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/check:
    get:
      tags:
      - reads
      summary: Check a map and its file
      operationId: checkMap
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: What is wrong, if anything.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CheckReport'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/route:
    get:
      tags:
      - questions
      summary: Find the shortest walk between two spots, or what blocks it
      operationId: getRoute
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      - name: from
        in: query
        description: The start, x,z or a name. Write x,z in metres, such as 12,-40.5, or a name.
        required: false
        schema:
          type: string
      - name: to
        in: query
        description: The goal, x,z or a name. A walk goes up to a named thing that cannot be stood on. Write x,z in metres, such as 12,-40.5, or a name.
        required: false
        schema:
          type: string
      - name: pairs
        in: query
        description: Many [from, to] pairs instead. Write JSON, such as [["camp",[0,0]]].
        required: false
        schema:
          type: string
      - name: among
        in: query
        description: Every pair of these spots instead. Write spots or names with colons between, such as 0,0:20,-5.
        required: false
        schema:
          type: string
      - name: maxSlope
        in: query
        description: The steepest ground that can be walked, in degrees.
        required: false
        schema:
          type: number
          default: 45
          maximum: 90
          minimum: 0
      - name: wade
        in: query
        description: Metres of water that can be waded.
        required: false
        schema:
          type: number
          default: 0.5
          minimum: 0
      - name: draught
        in: query
        description: Sail instead, in water at least this many metres deep.
        required: false
        schema:
          type: number
          maximum: 10000
          exclusiveMinimum: 0
      - name: width
        in: query
        description: Metres across the character, rounded up to whole cells.
        required: false
        schema:
          type: number
          default: 0
          minimum: 0
      - name: avoid
        in: query
        description: 'Ground to keep off: discs as x,z,radius and rectangles as x,z,x,z. Write numbers with commas between, and colons between the items, such as 0,0:20,-5.'
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RouteAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      tags:
      - questions
      summary: Find the shortest walk between two spots, or what blocks it
      operationId: askRoute
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RouteQuestion'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RouteAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/profile:
    get:
      tags:
      - questions
      summary: Read the heights, grades and water along a line
      operationId: getProfile
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      - name: along
        in: query
        description: A line through these x,z points or names. Write spots or names with colons between, such as 0,0:20,-5.
        required: false
        schema:
          type: string
      - name: curve
        in: query
        description: Curve through along, as a road or a river does.
        required: false
        schema:
          type: boolean
      - name: path
        in: query
        description: One of the map's roads, rivers or paths, instead of along.
        required: false
        schema:
          type: string
      - name: count
        in: query
        description: How many evenly spaced samples to list.
        required: false
        schema:
          type: integer
          default: 21
          maximum: 10000
          minimum: 2
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProfileAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      tags:
      - questions
      summary: Read the heights, grades and water along a line
      operationId: askProfile
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProfileQuestion'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProfileAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/sight:
    get:
      tags:
      - questions
      summary: Tell whether one spot can be seen from another
      operationId: getSight
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      - name: from
        in: query
        description: The eye's spot, x,z or a name. Write x,z in metres, such as 12,-40.5, or a name.
        required: false
        schema:
          type: string
      - name: to
        in: query
        description: The target's spot, x,z or a name. Write x,z in metres, such as 12,-40.5, or a name.
        required: false
        schema:
          type: string
      - name: pairs
        in: query
        description: Many [from, to] pairs instead. Write JSON, such as [["camp",[0,0]]].
        required: false
        schema:
          type: string
      - name: among
        in: query
        description: Every pair of these spots instead. Write spots or names with colons between, such as 0,0:20,-5.
        required: false
        schema:
          type: string
      - name: fromHeight
        in: query
        description: The eye's metres above the ground.
        required: false
        schema:
          type: number
          default: 1.7
          maximum: 10000
          minimum: 0
      - name: toHeight
        in: query
        description: The target's metres above the ground. Without it, a named prop or group is seen if a prop's top is.
        required: false
        schema:
          type: number
          default: 1.7
          maximum: 10000
          minimum: 0
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SightAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      tags:
      - questions
      summary: Tell whether one spot can be seen from another
      operationId: askSight
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SightQuestion'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SightAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/stats:
    get:
      tags:
      - questions
      summary: Sum up the ground of an area
      operationId: getStats
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      - name: at
        in: query
        description: The area within radius of x,z or a name. Write x,z in metres, such as 12,-40.5, or a name.
        required: false
        schema:
          type: string
      - name: along
        in: query
        description: A line through these x,z points or names. Write spots or names with colons between, such as 0,0:20,-5.
        required: false
        schema:
          type: string
      - name: places
        in: query
        description: Many places, each with figures of its own. A region, a pad, a road or a prop is its own area, and a spot has radius. Write spots or names with colons between, such as 0,0:20,-5.
        required: false
        schema:
          type: string
      - name: ring
        in: query
        description: 'With at: follow a circle of this radius round it, in metres.'
        required: false
        schema:
          type: number
          maximum: 256000
          exclusiveMinimum: 0
      - name: arc
        in: query
        description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90. Write x,z in metres, such as 12,-40.5.'
        required: false
        schema:
          type: string
      - name: curve
        in: query
        description: Curve through the points of along, instead of running straight between them.
        required: false
        schema:
          type: boolean
      - name: rough
        in: query
        description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
        required: false
        schema:
          type: number
          default: 0
          maximum: 10000
          minimum: 0
      - name: radius
        in: query
        description: Metres round at or along.
        required: false
        schema:
          type: number
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
      - name: shape
        in: query
        description: The shape round at or along.
        required: false
        schema:
          type: string
          default: circle
          enum:
          - circle
          - square
      - name: rect
        in: query
        description: Within two opposite corners, x,z or names. Write spots or names with colons between, such as 0,0:20,-5.
        required: false
        schema:
          type: string
      - name: polygon
        in: query
        description: Within these corners, x,z or names. Write spots or names with colons between, such as 0,0:20,-5.
        required: false
        schema:
          type: string
      - name: region
        in: query
        description: One of the map's regions.
        required: false
        schema:
          type: string
      - name: all
        in: query
        description: The whole map.
        required: false
        schema:
          type: boolean
      - name: invert
        in: query
        description: All that is outside the place instead.
        required: false
        schema:
          type: boolean
      - name: where
        in: query
        description: Only where these conditions hold, as in an edit. Write JSON, such as {"above":4}.
        required: false
        schema:
          type: string
      - name: maxSlope
        in: query
        description: The steepest ground that can be walked, in degrees.
        required: false
        schema:
          type: number
          default: 45
          maximum: 90
          minimum: 0
      - name: wade
        in: query
        description: Metres of water that can be waded.
        required: false
        schema:
          type: number
          default: 0.5
          minimum: 0
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StatsAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      tags:
      - questions
      summary: Sum up the ground of an area
      operationId: askStats
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StatsQuestion'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StatsAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/find:
    get:
      tags:
      - questions
      summary: Find the flattest, steepest, highest, lowest or nearest places of a size
      operationId: getFind
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      - name: best
        in: query
        description: What makes a square best.
        required: false
        schema:
          type: string
          default: flattest
          enum:
          - flattest
          - steepest
          - highest
          - lowest
          - nearest
      - name: size
        in: query
        description: Metres along the square's side.
        required: false
        schema:
          type: number
          default: 4
          exclusiveMinimum: 0
      - name: near
        in: query
        description: Look round x,z or a name, within radius. Write x,z in metres, such as 12,-40.5, or a name.
        required: false
        schema:
          type: string
      - name: radius
        in: query
        description: Metres round near. Left out, 50, or no limit for nearest.
        required: false
        schema:
          type: number
          exclusiveMinimum: 0
      - name: rect
        in: query
        description: Within two opposite x,z corners. Write numbers with commas between, and colons between the items, such as 0,0:20,-5.
        required: false
        schema:
          type: string
      - name: where
        in: query
        description: Only where these conditions hold, as in an edit. Write JSON, such as {"above":4}.
        required: false
        schema:
          type: string
      - name: dry
        in: query
        description: Keep out of the water, unless where asks for a depth.
        required: false
        schema:
          type: boolean
          default: true
      - name: from
        in: query
        description: Only ground that can be walked to from x,z or a name. Write x,z in metres, such as 12,-40.5, or a name.
        required: false
        schema:
          type: string
      - name: maxSlope
        in: query
        description: The steepest ground that can be walked, in degrees.
        required: false
        schema:
          type: number
          default: 45
          maximum: 90
          minimum: 0
      - name: wade
        in: query
        description: Metres of water that can be waded.
        required: false
        schema:
          type: number
          default: 0.5
          minimum: 0
      - name: count
        in: query
        description: How many places to list.
        required: false
        schema:
          type: integer
          default: 3
          maximum: 20
          minimum: 1
      - name: apart
        in: query
        description: The least metres between them. Left out, twice the size, and at least 10.
        required: false
        schema:
          type: number
          minimum: 0
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FindAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      tags:
      - questions
      summary: Find the flattest, steepest, highest, lowest or nearest places of a size
      operationId: askFind
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FindQuestion'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FindAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/viewshed:
    get:
      tags:
      - questions
      summary: Tell what can be seen from a spot
      operationId: getViewshed
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      - name: from
        in: query
        description: The eye's spot, x,z or a name. Write x,z in metres, such as 12,-40.5, or a name.
        required: true
        schema:
          type: string
      - name: radius
        in: query
        description: How far to look, in metres. Left out, 200 cells.
        required: false
        schema:
          type: number
          maximum: 2000000
          exclusiveMinimum: 0
      - name: fromHeight
        in: query
        description: The eye's metres above the ground.
        required: false
        schema:
          type: number
          default: 1.7
          maximum: 10000
          minimum: 0
      - name: toHeight
        in: query
        description: A target's metres above the ground.
        required: false
        schema:
          type: number
          default: 1.7
          maximum: 10000
          minimum: 0
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ViewshedAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      tags:
      - questions
      summary: Tell what can be seen from a spot
      operationId: askViewshed
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ViewshedQuestion'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ViewshedAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/passage:
    get:
      tags:
      - questions
      summary: Find how wide a character gets from one spot to another
      operationId: getPassage
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      - name: from
        in: query
        description: The start, x,z or a name. Write x,z in metres, such as 12,-40.5, or a name.
        required: true
        schema:
          type: string
      - name: to
        in: query
        description: The goal, x,z or a name. Write x,z in metres, such as 12,-40.5, or a name.
        required: true
        schema:
          type: string
      - name: maxSlope
        in: query
        description: The steepest ground that can be walked, in degrees.
        required: false
        schema:
          type: number
          default: 45
          maximum: 90
          minimum: 0
      - name: wade
        in: query
        description: Metres of water that can be waded.
        required: false
        schema:
          type: number
          default: 0.5
          minimum: 0
      - name: draught
        in: query
        description: Sail instead, in water at least this many metres deep.
        required: false
        schema:
          type: number
          maximum: 10000
          exclusiveMinimum: 0
      - name: avoid
        in: query
        description: 'Ground to keep off: discs as x,z,radius and rectangles as x,z,x,z. Write numbers with commas between, and colons between the items, such as 0,0:20,-5.'
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PassageAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      tags:
      - questions
      summary: Find how wide a character gets from one spot to another
      operationId: askPassage
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PassageQuestion'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PassageAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/entrances:
    get:
      tags:
      - questions
      summary: Count the ways into a place
      operationId: getEntrances
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      - name: into
        in: query
        description: A region, a pad or a prop by name, or x,z with radius. Write x,z in metres, such as 12,-40.5, or a name.
        required: true
        schema:
          type: string
      - name: radius
        in: query
        description: Metres from its middle to about where its walls stand. Left out, a named thing's own outline.
        required: false
        schema:
          type: number
          maximum: 256000
          exclusiveMinimum: 0
      - name: within
        in: query
        description: Metres beyond its edge within which walls count. Left out, half its radius, and at least 12 cells.
        required: false
        schema:
          type: number
          maximum: 256000
          minimum: 0
      - name: maxSlope
        in: query
        description: The steepest ground that can be walked, in degrees.
        required: false
        schema:
          type: number
          default: 45
          maximum: 90
          minimum: 0
      - name: wade
        in: query
        description: Metres of water that can be waded.
        required: false
        schema:
          type: number
          default: 0.5
          minimum: 0
      - name: width
        in: query
        description: Metres across the character, rounded up to whole cells.
        required: false
        schema:
          type: number
          default: 0
          minimum: 0
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EntrancesAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      tags:
      - questions
      summary: Count the ways into a place
      operationId: askEntrances
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EntrancesQuestion'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EntrancesAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/mask:
    get:
      tags:
      - questions
      summary: Read how fully some conditions hold, cell by cell
      operationId: getMask
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      - name: where
        in: query
        description: The conditions, as in an edit. Write JSON, such as {"above":4}.
        required: true
        schema:
          type: string
      - name: rect
        in: query
        description: Two opposite x,z corners. Left out, the whole map. Write numbers with commas between, and colons between the items, such as 0,0:20,-5.
        required: false
        schema:
          type: string
      - name: samples
        in: query
        description: The most samples along a side.
        required: false
        schema:
          type: integer
          default: 32
          maximum: 1024
          minimum: 1
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MaskAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      tags:
      - questions
      summary: Read how fully some conditions hold, cell by cell
      operationId: askMask
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MaskQuestion'
        required: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MaskAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/render.png:
    get:
      tags:
      - reads
      summary: Draw a picture of a map
      description: The PNG's Description is its caption, and the Spawnite-Revision header names the revision.
      operationId: renderPng
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      - name: mode
        in: query
        description: What the colours show. Left out, the ground as it looks.
        required: false
        schema:
          type: string
          enum:
          - ground
          - height
          - slope
          - walkable
          - changes
      - name: rect
        in: query
        description: Two opposite corners to show from above. Left out, the whole map. Write x,z:x,z.
        required: false
        schema:
          type: string
      - name: size
        in: query
        description: Pixels along the longer side. A sheet has 1536.
        required: false
        schema:
          type: integer
          default: 1024
          maximum: 2048
          minimum: 256
      - name: since
        in: query
        description: Show what changed since this revision. Left out, changes shows the last commit, or the draft.
        required: false
        schema:
          type: integer
          minimum: 0
      - name: maxSlope
        in: query
        description: 'For walkable: the steepest ground, in degrees.'
        required: false
        schema:
          type: number
          default: 45
          maximum: 90
          minimum: 0
      - name: wade
        in: query
        description: 'For walkable: the deepest water, in metres.'
        required: false
        schema:
          type: number
          default: 0.5
          minimum: 0
      - name: view
        in: query
        description: Look from one of the map's saved views.
        required: false
        schema:
          type: string
      - name: eye
        in: query
        description: Look from [x, z] or a name, standing on the ground, or from [x, y, z]. Write numbers with commas between.
        required: false
        schema:
          type: string
      - name: target
        in: query
        description: Look at [x, z] or a name on the ground, or at [x, y, z]. Write numbers with commas between.
        required: false
        schema:
          type: string
      - name: fov
        in: query
        description: Degrees from top to bottom, in perspective.
        required: false
        schema:
          type: number
          default: 50
          maximum: 150
          minimum: 1
      - name: marks
        in: query
        description: Spots or names to mark, numbered from 1. Write x,z:x,z.
        required: false
        schema:
          type: string
      - name: seenFrom
        in: query
        description: 'From above: darken the ground on which a character cannot be seen from this [x, z] or name. Write numbers with commas between.'
        required: false
        schema:
          type: string
      - name: sheet
        in: query
        description: 'Six views on one sheet: the ground, its heights and its footing from above, and three in perspective.'
        required: false
        schema:
          type: boolean
      - name: line
        in: query
        description: Spots to join with a line, such as a route. Write x,z:x,z.
        required: false
        schema:
          type: string
      - name: labels
        in: query
        description: Whether regions, paths, waters and props are named.
        required: false
        schema:
          type: boolean
          default: true
      responses:
        '200':
          description: The picture.
          content:
            image/png:
              schema:
                type: string
                format: binary
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/render:
    post:
      tags:
      - reads
      summary: Draw a picture of a map, with its caption
      operationId: renderMap
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/PictureRequest'
              - type: 'null'
            example:
              mode: height
              size: 512
      responses:
        '200':
          description: The picture, and what it shows.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PictureAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/materials:
    get:
      tags:
      - reads
      summary: List the materials that a map can use
      operationId: listMaterials
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: Each with its settings resolved.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MaterialList'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/scatter:
    get:
      tags:
      - reads
      summary: List the scatter that stands
      description: Past 100,000 instances it asks for a smaller rect.
      operationId: listScatter
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      - name: family
        in: query
        description: tree, bush, rock or tuft, or several with commas between. Left out, all four.
        required: false
        schema:
          type: string
        example: tree
      - name: rect
        in: query
        description: Two opposite corners, x,z:x,z. Left out, the whole map.
        required: false
        schema:
          type: string
        example: -20,-20:20,20
      responses:
        '200':
          description: The instances, north first.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScatterList'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/props:
    get:
      tags:
      - reads
      summary: List a map's props, and what else can be placed
      operationId: listProps
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: Each where it stands now.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PropList'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/features:
    get:
      tags:
      - reads
      summary: List a map's features
      operationId: listFeatures
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: Its roads, rivers, pads, stamps and lines, lowest first, each as it lies on the ground.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FeatureList'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/layers:
    get:
      tags:
      - reads
      summary: List a map's edit layers
      operationId: listLayers
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: Lowest first, each with its settings and how much it holds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerList'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/requirements:
    get:
      tags:
      - questions
      summary: Judge a map's requirements
      operationId: listRequirements
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: Each, with whether it holds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RequirementList'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/heights:
    get:
      tags:
      - reads
      summary: Read a rectangle of heights
      description: Its origin and heights are what set-heights takes.
      operationId: readHeights
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      - name: rect
        in: query
        description: Two opposite corners, x,z:x,z. Left out, the whole map.
        required: false
        schema:
          type: string
        example: -5,-5:5,5
      responses:
        '200':
          description: The points inside, edges included.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Heights'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/fields:
    get:
      tags:
      - reads
      summary: Read a map's own fields
      operationId: readFields
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      - name: keys
        in: query
        description: Only these keys, with commas between. Left out, all.
        required: false
        schema:
          type: string
        example: regions,paths
      responses:
        '200':
          description: Its file without the terrain block.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FieldsAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /property-types:
    get:
      tags:
      - game
      summary: List the game's types of properties
      operationId: listPropertyTypes
      responses:
        '200':
          description: Those of src/property-types.json, as JSON and as TypeScript.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PropertyTypeList'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/import:
    post:
      tags:
      - exchange
      summary: Import a heightmap, or paint
      description: |-
        The body is the file, or a multipart form of several: adjacent tiles, and side-cars such as .hdr and .prj.
        Heights become the map's base, and a colour image or a splat map its paint, as one undo step.
        A map that does not exist is made.
      operationId: importMap
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: name
        in: query
        description: The file's name, whose extension tells a format that has no header.
        required: false
        schema:
          type: string
      - name: format
        in: query
        description: Left out, found from the file.
        required: false
        schema:
          type: string
          enum:
          - png
          - jpeg
          - webp
          - r8
          - r16
          - r32
          - exr
          - tiff
          - hgt
          - asc
          - xyz
          - bil
          - bt
          - terragen
          - terrarium
          - terrain-rgb
      - name: as
        in: query
        description: What the file holds. Left out, found from the file.
        required: false
        schema:
          type: string
          enum:
          - heights
          - colours
          - splat
      - name: min
        in: query
        description: The height of black; for a file in metres, of its lowest point.
        required: false
        schema:
          type: number
          format: double
      - name: max
        in: query
        description: The height of white; for a file in metres, of its highest point.
        required: false
        schema:
          type: number
          format: double
      - name: exaggerate
        in: query
        description: Multiply the heights by this.
        required: false
        schema:
          type: number
          format: double
      - name: crop
        in: query
        description: 'The part to take: its first column and row from the north-west, then its width and height, in samples.'
        required: false
        schema:
          type: string
      - name: heightUnit
        in: query
        description: The unit of the file's heights. Left out, found from the file.
        required: false
        schema:
          type: string
          enum:
          - metres
          - feet
          - us-feet
          - decimetres
          - centimetres
          - millimetres
      - name: groundUnit
        in: query
        description: The unit of the file's coordinates. Left out, found from the file.
        required: false
        schema:
          type: string
          enum:
          - metres
          - feet
          - us-feet
          - degrees
      - name: latitude
        in: query
        description: Degrees north of the middle of a file in degrees that does not say where it lies.
        required: false
        schema:
          type: number
          format: double
      - name: decimal
        in: query
        description: A text file's decimal mark. Left out, found from the file.
        required: false
        schema:
          type: string
          enum:
          - point
          - comma
      - name: baked
        in: query
        description: Make it the whole base, so that regions, paths and the rim shape nothing.
        required: false
        schema:
          type: boolean
      - name: smooth
        in: query
        description: Smooth away an 8-bit image's terraces.
        required: false
        schema:
          type: boolean
      - name: fit
        in: query
        description: How an image of another shape meets the map. Given for a new map, it makes that square.
        required: false
        schema:
          type: string
          description: stretch shows it all, out of proportion. crop cuts its longer side, and pad draws out the edges of its shorter.
          enum:
          - stretch
          - crop
          - pad
      - name: width
        in: query
        description: Samples in a row of a RAW file that is not square.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: height
        in: query
        description: Rows of a RAW file that is not square.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: byteOrder
        in: query
        description: A RAW file's. Left out, found from the file.
        required: false
        schema:
          type: string
          enum:
          - little
          - big
      - name: flip
        in: query
        description: The file's first row is the south one, as Unity writes it.
        required: false
        schema:
          type: boolean
      - name: materials
        in: query
        description: A splat map's materials for red, green, blue and alpha; or those that colours may become.
        required: false
        schema:
          type: string
      - name: layer
        in: query
        description: The edit layer that takes the paint.
        required: false
        schema:
          type: string
      - name: size
        in: query
        description: A new map's metres along its longer side, or [width, depth]. A survey's heights shrink with it.
        required: false
        schema:
          type: string
      - name: cell
        in: query
        description: A new map's metres between points. A survey keeps its true size. Left out, as the file says, or 1.
        required: false
        schema:
          type: number
          format: double
      - name: onBaseMove
        in: query
        description: What becomes of sculpted points if this moves the base under them. Without it, such an import is refused.
        required: false
        schema:
          type: string
          enum:
          - keep-heights
          - move-with-ground
      - name: revision
        in: query
        description: Refuse unless the map is at exactly this revision.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: actor
        in: query
        description: Whose history it joins.
        required: false
        schema:
          type: string
      - name: dryRun
        in: query
        description: Answer with a preview, and change nothing.
        required: false
        schema:
          type: boolean
      - name: id
        in: query
        description: Makes a retry safe.
        required: false
        schema:
          type: string
      - name: draft
        in: query
        description: Lay paint, or make a material, in this draft. Heights are always committed.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              properties:
                file:
                  type: array
                  items:
                    type: string
                    format: binary
                  description: Each with its file name.
        required: true
      responses:
        '200':
          description: What it did, and what the file held.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImportAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/export/{format}:
    get:
      tags:
      - exchange
      summary: Export the ground
      description: Rows run north first, and a file with no header is little-endian. The Spawnite-Revision header names the revision.
      operationId: exportMap
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: format
        in: path
        description: r32, exr and tiff hold metres, and r16 and png16 levels. control is Terrain3D's control map. objects is all that stands or is named on the map, as JSON.
        required: true
        schema:
          type: string
          enum:
          - r32
          - r16
          - png16
          - exr
          - tiff
          - splat
          - control
          - glb
          - objects
        example: r32
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      - name: preset
        in: query
        description: Use this engine's sizes, axes and units.
        required: false
        schema:
          type: string
          enum:
          - unity
          - unreal
          - godot
      - name: min
        in: query
        description: The height of black in a 16-bit file. Left out, the lowest ground.
        required: false
        schema:
          type: number
          format: double
      - name: max
        in: query
        description: The height of white in a 16-bit file. Left out, the highest ground.
        required: false
        schema:
          type: number
          format: double
      - name: page
        in: query
        description: Which of several splat maps, from 1.
        required: false
        schema:
          type: integer
          minimum: 0
      - name: instanced
        in: query
        description: 'In a glb, write scatter with EXT_mesh_gpu_instancing: smaller, but Godot ignores it.'
        required: false
        schema:
          type: boolean
      - name: texels
        in: query
        description: In a glb, the ground's texels along a cell. Left out, 2 to 16 by the map's size.
        required: false
        schema:
          type: integer
          minimum: 0
      - name: revision
        in: query
        description: Refuse unless the map is at exactly this revision.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      responses:
        '200':
          description: The file.
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/export/{format}/sidecar:
    get:
      tags:
      - exchange
      summary: Read an export's sidecar
      description: Its range of heights, its splat maps' materials, and what to type into an engine's import dialog.
      operationId: readSidecar
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: format
        in: path
        description: r32, exr and tiff hold metres, and r16 and png16 levels. control is Terrain3D's control map. objects is all that stands or is named on the map, as JSON.
        required: true
        schema:
          type: string
          enum:
          - r32
          - r16
          - png16
          - exr
          - tiff
          - splat
          - control
          - glb
          - objects
        example: r32
      - name: draft
        in: query
        description: Read the map with this draft laid over it.
        required: false
        schema:
          type: string
      - name: preset
        in: query
        description: Use this engine's sizes, axes and units.
        required: false
        schema:
          type: string
          enum:
          - unity
          - unreal
          - godot
      - name: min
        in: query
        description: The height of black in a 16-bit file. Left out, the lowest ground.
        required: false
        schema:
          type: number
          format: double
      - name: max
        in: query
        description: The height of white in a 16-bit file. Left out, the highest ground.
        required: false
        schema:
          type: number
          format: double
      - name: page
        in: query
        description: Which of several splat maps, from 1.
        required: false
        schema:
          type: integer
          minimum: 0
      - name: instanced
        in: query
        description: 'In a glb, write scatter with EXT_mesh_gpu_instancing: smaller, but Godot ignores it.'
        required: false
        schema:
          type: boolean
      - name: texels
        in: query
        description: In a glb, the ground's texels along a cell. Left out, 2 to 16 by the map's size.
        required: false
        schema:
          type: integer
          minimum: 0
      - name: revision
        in: query
        description: Refuse unless the map is at exactly this revision.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      responses:
        '200':
          description: What the file does not say of itself.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sidecar'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /build:
    post:
      tags:
      - exchange
      summary: Publish the game's maps
      description: |-
        Writes each saved map's resolved ground as files that need no daemon. A build that fails, or whose request is
        dropped, leaves the last one whole.
      operationId: build
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/BuildRequest'
              - type: 'null'
            example: {}
      responses:
        '200':
          description: The manifest is in place.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BuildAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/textures:
    post:
      tags:
      - exchange
      summary: Make a material of a texture set
      description: |-
        The body is a zip or one image, or a multipart form of several. The usual names of Poly Haven and ambientCG tell
        the maps apart. They are kept in a new folder of public/textures, and the material is one undo step.
      operationId: importTextures
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: name
        in: query
        description: The file's name, if the body is one file.
        required: false
        schema:
          type: string
      - name: material
        in: query
        description: The material to make, or to give these textures to. Left out, a new one is named after the set.
        required: false
        schema:
          type: string
      - name: from
        in: query
        description: The material whose other settings a new one takes. Left out, dirt's.
        required: false
        schema:
          type: string
      - name: tile
        in: query
        description: The metres that one repeat of the texture covers.
        required: false
        schema:
          type: number
          format: double
      - name: normalConvention
        in: query
        description: Which way the normal map's green points. Left out, found from its name, or else from its pixels.
        required: false
        schema:
          type: string
          description: A normal map's green points up the image in opengl, and down it in directx.
          enum:
          - opengl
          - directx
      - name: game
        in: query
        description: Write materials.json, which all the game's maps share, instead of this map.
        required: false
        schema:
          type: boolean
      - name: revision
        in: query
        description: Refuse unless the map is at exactly this revision.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: actor
        in: query
        description: Whose history it joins.
        required: false
        schema:
          type: string
      - name: dryRun
        in: query
        description: Answer with a preview, and change nothing.
        required: false
        schema:
          type: boolean
      - name: id
        in: query
        description: Makes a retry safe.
        required: false
        schema:
          type: string
      - name: draft
        in: query
        description: Lay paint, or make a material, in this draft. Heights are always committed.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              properties:
                file:
                  type: array
                  items:
                    type: string
                    format: binary
                  description: Each with its file name, which says what map it is.
        required: true
      responses:
        '200':
          description: What it did, and what it took each file for.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TextureImportAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/ws:
    get:
      tags:
      - edits
      summary: Follow a map over a WebSocket
      description: The daemon sends ServerFrame and binary ground frames, and takes ClientFrame.
      operationId: connect
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: since
        in: query
        description: Resume after this revision, with the missed deltas instead of a snapshot where they are still kept.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: epoch
        in: query
        description: The epoch of the snapshot that `since` counts from.
        required: false
        schema:
          type: string
      - name: grids
        in: query
        description: '`none` leaves the grids out of snapshots and deltas.'
        required: false
        schema:
          type: string
          enum:
          - all
          - none
      - name: actor
        in: query
        description: Who this socket's edits are by, unless an edit says. `ws` if left out.
        required: false
        schema:
          type: string
      - name: draft
        in: query
        description: Lay this draft over the socket's ground, and put its edits and strokes there unless they name another.
        required: false
        schema:
          type: string
      - name: presence
        in: query
        description: Send `presence` frames. A socket that shares its cursor gets them too.
        required: false
        schema:
          type: boolean
      - name: editor
        in: query
        description: 'This is an editor: send it `requests` and `play` frames.'
        required: false
        schema:
          type: boolean
      responses:
        '101':
          description: The socket is open.
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/presence:
    get:
      tags:
      - reads
      summary: List who is connected to a map
      operationId: readPresence
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      responses:
        '200':
          description: Each open socket, with its cursor and tool.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Presence'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/history:
    get:
      tags:
      - history
      summary: List a map's commits
      operationId: readHistory
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: before
        in: query
        description: Only commits older than this revision.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: limit
        in: query
        description: How many commits, up to 1000. Left out, 50.
        required: false
        schema:
          type: integer
          minimum: 0
      - name: actor
        in: query
        description: Only this actor's.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: Newest first.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HistoryPage'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/undo:
    post:
      tags:
      - history
      summary: Undo an actor's latest edit, or chosen revisions
      description: Only their samples are put back, as a new revision. With `draft`, it undoes that draft's latest step.
      operationId: undo
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/UndoRequest'
              - type: 'null'
            example:
              actor: http
      responses:
        '200':
          description: What the undo did.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EditAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/redo:
    post:
      tags:
      - history
      summary: Redo an actor's latest undo, or chosen revisions
      description: Only the actor's own new edit clears its redo. With `draft`, it redoes that draft's step.
      operationId: redo
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/UndoRequest'
              - type: 'null'
            example:
              actor: http
      responses:
        '200':
          description: What the redo did.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EditAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/drafts:
    get:
      tags:
      - drafts
      summary: List a map's drafts
      operationId: listDrafts
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      responses:
        '200':
          description: Abandoned and parked ones too.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DraftList'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/drafts/{draft}:
    get:
      tags:
      - drafts
      summary: Read a draft's state
      operationId: readDraft
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: path
        description: The draft's name, which its first edit chose.
        required: true
        schema:
          type: string
      responses:
        '200':
          description: What it holds, and what stands in the way of saving it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Draft'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      tags:
      - drafts
      summary: Discard a draft, with its unsaved work
      operationId: discardDraft
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: path
        description: The draft's name, which its first edit chose.
        required: true
        schema:
          type: string
      - name: branch
        in: query
        description: The git branch that the draft is parked on. Left out, the one checked out.
        required: false
        schema:
          type: string
      - name: version
        in: query
        description: Refuse unless the draft still has this `version`.
        required: false
        schema:
          type: string
      - name: abandoned
        in: query
        description: Refuse if a socket has the draft open.
        required: false
        schema:
          type: boolean
      responses:
        '200':
          description: It is gone.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EditAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/drafts/{draft}/save:
    post:
      tags:
      - drafts
      summary: Save a draft
      description: |-
        Commits its unsaved work as one revision, merged with whatever was committed meanwhile. Where both wrote the
        same samples it is refused with `overlap`, and the draft is kept. Its undo list stays.
      operationId: saveDraft
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: path
        description: The draft's name, which its first edit chose.
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/SaveRequest'
              - type: 'null'
      responses:
        '200':
          description: The commit.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EditAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/drafts/{draft}/undo:
    post:
      tags:
      - drafts
      summary: Undo a draft's latest step
      operationId: undoInDraft
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: path
        description: The draft's name, which its first edit chose.
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/EditOptions'
              - type: 'null'
      responses:
        '200':
          description: What it took back.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EditAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/drafts/{draft}/redo:
    post:
      tags:
      - drafts
      summary: Redo a draft's step
      operationId: redoInDraft
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: path
        description: The draft's name, which its first edit chose.
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/EditOptions'
              - type: 'null'
      responses:
        '200':
          description: What it made again.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EditAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/drafts/{draft}/reset:
    post:
      tags:
      - drafts
      summary: Drop a draft's unsaved work, as one undo step
      operationId: resetDraft
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: path
        description: The draft's name, which its first edit chose.
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/EditOptions'
              - type: 'null'
      responses:
        '200':
          description: What it dropped.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EditAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/drafts/{draft}/reload:
    post:
      tags:
      - drafts
      summary: Drop a draft's unsaved work and its undo list, and take the map as it is
      operationId: reloadDraft
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: path
        description: The draft's name, which its first edit chose.
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/EditOptions'
              - type: 'null'
      responses:
        '200':
          description: What it dropped.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EditAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /maps/{map}/drafts/{draft}/take:
    post:
      tags:
      - drafts
      summary: Take up an abandoned or a parked draft
      operationId: takeDraft
      parameters:
      - name: map
        in: path
        description: 'The map''s name: its file is src/maps/<name>.json.'
        required: true
        schema:
          type: string
        example: meadow
      - name: draft
        in: path
        description: The draft's name, which its first edit chose.
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/TakeRequest'
              - type: 'null'
      responses:
        '200':
          description: It is the actor's, on this branch.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EditAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /requests:
    get:
      tags:
      - requests
      summary: List the requests, and the agents that are connected
      operationId: listRequests
      parameters:
      - name: map
        in: query
        description: Only this map's.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: Oldest first.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RequestList'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      tags:
      - requests
      summary: Send a request to an agent
      operationId: sendRequest
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewRequest'
            example:
              words: Make this a pond
              map: meadow
              at:
              - 12
              - 40
        required: true
      responses:
        '201':
          description: It is waiting.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AgentRequest'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /requests/wait:
    post:
      tags:
      - requests
      summary: Wait for a request, and take it
      description: Answers at once if one is waiting, or if the agent holds one that it has not answered.
      operationId: waitForRequest
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/WaitForRequest'
              - type: 'null'
            example:
              actor: builder
              timeout: 30
      responses:
        '200':
          description: The request, now the agent's, or null.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Waited'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /requests/{id}:
    get:
      tags:
      - requests
      summary: Read a request
      operationId: readRequest
      parameters:
      - name: id
        in: path
        description: The request's number.
        required: true
        schema:
          type: integer
          format: int64
          minimum: 0
      responses:
        '200':
          description: It, and what has come of it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AgentRequest'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      tags:
      - requests
      summary: Dismiss a request
      description: What was done for it stays, and can no longer be undone as one step.
      operationId: dismissRequest
      parameters:
      - name: id
        in: path
        description: The request's number.
        required: true
        schema:
          type: integer
          format: int64
          minimum: 0
      responses:
        '200':
          description: It, as it last was.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AgentRequest'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /requests/{id}/picture:
    get:
      tags:
      - requests
      summary: Read a request's picture
      operationId: readRequestPicture
      parameters:
      - name: id
        in: path
        description: The request's number.
        required: true
        schema:
          type: integer
          format: int64
          minimum: 0
      responses:
        '200':
          description: What the creator saw, with the spot marked.
          content:
            image/png:
              schema:
                type: string
                format: binary
            image/jpeg:
              schema:
                type: string
                format: binary
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /requests/{id}/take:
    post:
      tags:
      - requests
      summary: Take a request
      description: |-
        Until it answers, the agent's edits of that map are listed on the request, and go to its draft if it has one.
        So do its reads, where the Spawnite-Actor header names the agent.
      operationId: takeRequest
      parameters:
      - name: id
        in: path
        description: The request's number.
        required: true
        schema:
          type: integer
          format: int64
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/AsAgent'
              - type: 'null'
      responses:
        '200':
          description: It is the agent's.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AgentRequest'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /requests/{id}/answer:
    post:
      tags:
      - requests
      summary: Answer a request
      operationId: answerRequest
      parameters:
      - name: id
        in: path
        description: The request's number.
        required: true
        schema:
          type: integer
          format: int64
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnswerRequest'
            example:
              actor: builder
              answer: Dug a pond 12 m across.
        required: true
      responses:
        '200':
          description: The agent no longer holds it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AgentRequest'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /requests/{id}/cancel:
    post:
      tags:
      - requests
      summary: Cancel a request
      description: Its agent's edits of that map are refused until it answers, or asks for another request.
      operationId: cancelRequest
      parameters:
      - name: id
        in: path
        description: The request's number.
        required: true
        schema:
          type: integer
          format: int64
          minimum: 0
      responses:
        '200':
          description: It is cancelled.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AgentRequest'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /requests/{id}/reopen:
    post:
      tags:
      - requests
      summary: Have a request wait for an agent again
      operationId: reopenRequest
      parameters:
      - name: id
        in: path
        description: The request's number.
        required: true
        schema:
          type: integer
          format: int64
          minimum: 0
      responses:
        '200':
          description: It is waiting.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AgentRequest'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /requests/{id}/undo:
    post:
      tags:
      - requests
      summary: Undo all that was done for a request
      description: Unsaved edits are undone as one step of their draft, and commits as one commit. Later work is spared.
      operationId: undoRequest
      parameters:
      - name: id
        in: path
        description: The request's number.
        required: true
        schema:
          type: integer
          format: int64
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/UndoOfRequest'
              - type: 'null'
      responses:
        '200':
          description: What was undone.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RequestUndone'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /requests/{id}/redo:
    post:
      tags:
      - requests
      summary: Redo a request that was undone
      description: It makes its edits again, but for those that the agent took back itself. Later work is spared.
      operationId: redoRequest
      parameters:
      - name: id
        in: path
        description: The request's number.
        required: true
        schema:
          type: integer
          format: int64
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/UndoOfRequest'
              - type: 'null'
      responses:
        '200':
          description: What was redone.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RequestUndone'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /agents:
    post:
      tags:
      - requests
      summary: Say that an agent is connected
      description: It counts as connected for a minute.
      operationId: announceAgent
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/AsAgent'
              - type: 'null'
      responses:
        '200':
          description: All that are.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AgentList'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /play:
    post:
      tags:
      - requests
      summary: Play from a spot
      description: 'Tells one open editor to walk there: the newest on that map, or else the newest of all.'
      operationId: playFromHere
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayRequest'
            example:
              map: meadow
              at:
              - 12
              - 40
        required: true
      responses:
        '200':
          description: Who was told, and a page that does the same.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayAnswer'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /public/{path}:
    get:
      tags:
      - game
      summary: Read a file of the game's public folder
      operationId: readPublicFile
      parameters:
      - name: path
        in: path
        description: Its path under public/, slashes included.
        required: true
        schema:
          type: string
        example: textures/lava.png
      responses:
        '200':
          description: The file, with its Content-Type and an ETag.
          content:
            application/json:
              schema: {}
            '*/*':
              schema:
                $ref: '#/components/schemas/Bytes'
        '304':
          description: It is as If-None-Match has it.
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /stamps:
    get:
      tags:
      - game
      summary: List the stamps
      operationId: listStamps
      responses:
        '200':
          description: The built-in ones, and the game's own.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StampList'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /built-in/{path}:
    get:
      tags:
      - game
      summary: Read a built-in model or texture
      description: index.json lists all the others.
      operationId: readBuiltInFile
      parameters:
      - name: path
        in: path
        description: index.json, or a path that it gives, slashes included.
        required: true
        schema:
          type: string
        example: index.json
      responses:
        '200':
          description: The file, with its Content-Type and an ETag.
          content:
            application/json:
              schema: {}
            '*/*':
              schema:
                $ref: '#/components/schemas/Bytes'
        '304':
          description: It is as If-None-Match has it.
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /models:
    get:
      tags:
      - game
      summary: List the game's models
      operationId: listModels
      parameters:
      - name: name
        in: query
        description: Lists only the model of this name, if there is one.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: Those of src/models.json, or else the .glb and .gltf files under public/.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ModelList'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      tags:
      - game
      summary: Add a model to the game
      description: |-
        The body is a .glb or a .gltf, or a multipart form of models and the files that they name. Each is kept under
        public/models, and listed in src/models.json if the game has that file. No file is replaced.
      operationId: addModels
      parameters:
      - name: name
        in: query
        description: 'What to call the model. Default: its file''s name. One that is taken gets a number.'
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              properties:
                file:
                  type: array
                  items:
                    type: string
                    format: binary
                  description: Each with its file name, which may have folders.
        required: true
      responses:
        '200':
          description: The models, as the game now has them.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AddedModels'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /models/triangles:
    get:
      tags:
      - game
      summary: Read a model's triangles
      description: |-
        For colliders where there is no renderer. It is gzip of little-endian numbers: the count of points as a u32, each
        point's x, y and z as f32, and then three u32 indices for each triangle.
      operationId: readModelTriangles
      parameters:
      - name: name
        in: query
        description: The model's name.
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Its rest pose, in metres.
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /health:
    get:
      tags:
      - daemon
      summary: Say that the daemon is up, and which game it owns
      operationId: health
      responses:
        '200':
          description: It is up.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /stop:
    post:
      tags:
      - daemon
      summary: Finish the queued writes and exit
      description: Requests that are still running after a second are cancelled.
      operationId: stop
      responses:
        '202':
          description: It is stopping.
        default:
          description: A refusal, as RFC 9457 problem details. Nothing was changed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
components:
  schemas:
    AddedModels:
      type: object
      description: The models that some files held.
      required:
      - models
      - written
      - text
      properties:
        models:
          type: array
          items:
            $ref: '#/components/schemas/Model'
        written:
          type: array
          items:
            type: string
          description: The files that were written, from the game's folder. None are for a model that the game had already.
        text:
          type: string
    Agent:
      type: object
      description: An agent that is waiting for a request, or was heard from in the last minute.
      required:
      - actor
      - waiting
      properties:
        actor:
          type: string
        waiting:
          type: boolean
          description: It will take the next request unprompted.
    AgentList:
      type: object
      required:
      - agents
      properties:
        agents:
          type: array
          items:
            $ref: '#/components/schemas/Agent'
    AgentRequest:
      type: object
      description: A creator's words about a spot on a map, and what has come of them.
      required:
      - id
      - state
      - words
      - creator
      - sent
      - map
      - at
      - height
      - header
      - prop
      - draft
      - picture
      - agent
      - answer
      - edits
      - redoable
      properties:
        id:
          type: integer
          format: int64
          minimum: 0
        state:
          $ref: '#/components/schemas/RequestState'
        words:
          type: string
          description: What the creator wants.
        creator:
          type: string
          description: Who sent it.
        sent:
          type: string
          description: RFC 3339, in UTC.
        map:
          type: string
        at:
          $ref: '#/components/schemas/Spot'
        height:
          type: number
          format: double
          description: The ground's height there when it was sent, in metres.
        header:
          type: string
          description: What was there, such as `grass (dirt 30%) · 3.2 m · slope 12°`.
        prop:
          type:
          - string
          - 'null'
          description: The prop that it is about, or null.
        draft:
          type:
          - string
          - 'null'
          description: The creator's draft, which the agent's reads and edits of the map go to. Null if nothing was unsaved.
        picture:
          type:
          - string
          - 'null'
          description: The picture's file, from the game's folder, or null.
        agent:
          type:
          - string
          - 'null'
          description: Who took it, or null.
        answer:
          type:
          - string
          - 'null'
          description: The agent's last word, or null.
        edits:
          type: array
          items:
            $ref: '#/components/schemas/RequestEdit'
          description: What the agent did for it, oldest first.
        redoable:
          type: boolean
          description: Some of that is undone, and redoing the request would make it again.
    Animation:
      type: object
      description: 'Moves the texture: by scroll, or by frames with frameTime.'
      properties:
        scroll:
          type: array
          items:
            type: number
            format: double
          description: Repeats a second along x and z.
          maxItems: 2
          minItems: 2
        frames:
          type: integer
          format: int32
          description: How many frames are stacked down the texture.
          maximum: 256
          minimum: 1
        frameTime:
          type: number
          format: double
          description: Seconds for each frame.
          exclusiveMinimum: 0
    AnswerRequest:
      type: object
      description: Ends the work on a request.
      required:
      - answer
      properties:
        answer:
          type: string
          description: What you did, in a sentence or two for the creator.
          maxLength: 4000
          minLength: 1
        declined:
          type: boolean
          description: You could not do it, and the answer says why.
        actor:
          type:
          - string
          - 'null'
          description: The agent. Left out, `http`.
    AreaKind:
      type: string
      enum:
      - height
      - flattened
      - paint
      - scatter
      - erased
      - hole
      - mask
      - biome
    AsAgent:
      type: object
      description: Says who the agent is.
      properties:
        actor:
          type:
          - string
          - 'null'
          description: The name that its edits are made under. Left out, `http`.
    Avoided:
      type: array
      items:
        type: number
        format: double
      maxItems: 4
      minItems: 3
    Barrier:
      type: object
      description: One obstacle.
      required:
      - cause
      - at
      - before
      - beyond
      - text
      properties:
        cause:
          $ref: '#/components/schemas/Cause'
          description: What most of it is.
        name:
          type: string
          description: The prop, the lake or the river.
        at:
          $ref: '#/components/schemas/Spot'
          description: A spot on it.
        before:
          oneOf:
          - $ref: '#/components/schemas/Spot'
            description: The last ground before it that can be stood on. Null if the start is on it.
          - type: 'null'
        beyond:
          oneOf:
          - $ref: '#/components/schemas/Spot'
            description: The first such ground beyond it. Null if the goal is on it.
          - type: 'null'
        text:
          type: string
    Best:
      type: string
      enum:
      - flattest
      - steepest
      - highest
      - lowest
      - nearest
    BiomeEdit:
      type: object
      description: 'Paint a biome: its materials, plants, rocks and grass, blended into what is around it.'
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - biome
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        name:
          type: string
          description: temperate, alpine, desert, tropical, marsh, tundra, or one of the map's ground.biomes.
        clear:
          type: boolean
          description: Take that biome's paint off, or with no name every biome's.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    Blocker:
      type: object
      description: Where a line of sight meets the ground or a prop.
      required:
      - at
      - height
      properties:
        at:
          $ref: '#/components/schemas/Spot'
        height:
          type: number
          format: double
          description: The line's height there.
        prop:
          type: string
          description: Left out for the ground.
    Bounds:
      type: object
      description: The least and the most that a figure may be.
      properties:
        min:
          type:
          - number
          - 'null'
          format: double
        max:
          type:
          - number
          - 'null'
          format: double
    BuildAnswer:
      allOf:
      - $ref: '#/components/schemas/Warnings'
      - type: object
        required:
        - out
        - maps
        - files
        - bytes
        - written
        - removed
        - text
        properties:
          out:
            type: string
          maps:
            type: array
            items:
              type: string
          files:
            type: integer
            description: The files of this build.
            minimum: 0
          bytes:
            type: integer
            format: int64
            minimum: 0
          written:
            type: integer
            description: Those that an earlier build had not written already.
            minimum: 0
          removed:
            type: integer
            description: Files of older builds that were removed.
            minimum: 0
          detail:
            type: object
            description: For each map, the share of it that is in full detail, from 0 to 1.
            additionalProperties:
              type: number
              format: double
            propertyNames:
              type: string
          seconds:
            type: number
            format: double
            description: For a dry run, roughly how long the build would take on this machine.
          text:
            type: string
      description: What a build published, or for a dry run, about what it would.
    BuildRequest:
      type: object
      description: Where to publish the game's maps.
      properties:
        out:
          type:
          - string
          - 'null'
          description: A folder inside the game, from its root.
          default: public/terrain
        dryRun:
          type: boolean
          description: Estimate the files, the bytes and the time, and write nothing.
      additionalProperties: false
    ByteOrder:
      type: string
      enum:
      - little
      - big
    Bytes:
      type: string
      format: binary
    CameraSite:
      anyOf:
      - type: array
        items:
          type: number
        maxItems: 3
        minItems: 2
      - type: string
        description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
    Cause:
      type: string
      description: Why ground cannot be walked.
      enum:
      - slope
      - water
      - prop
      - hole
      - avoided
      - narrow
      - shallow
    CellCount:
      oneOf:
      - type: integer
        minimum: 0
      - type: array
        items:
          type: integer
          minimum: 0
      description: Cells along a side of a square, or [columns, rows].
    Changed:
      type: object
      description: The samples that an edit wrote.
      required:
      - points
      - cells
      - bounds
      properties:
        points:
          type: integer
          minimum: 0
        cells:
          type: integer
          minimum: 0
        instances:
          type: integer
          description: Scattered instances erased or grown back.
          minimum: 0
        bounds:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Spot'
          description: Their north-west and south-east corners, or null when there are none.
          maxItems: 2
          minItems: 2
    CheckReport:
      type: object
      description: What is wrong with a map.
      required:
      - map
      - revision
      - ok
      - problems
      - text
      properties:
        map:
          type: string
        revision:
          $ref: '#/components/schemas/Revision'
        ok:
          type: boolean
          description: False when any problem is an error.
        problems:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
        sea:
          $ref: '#/components/schemas/SeaReport'
          description: Left out while the map's file does not load.
        text:
          type: string
          description: The same in sentences.
    Clearing:
      type: object
      description: A level disc to start a game on.
      properties:
        center:
          oneOf:
          - $ref: '#/components/schemas/Spot'
            description: Left out, a low place that suits the style.
          - type: 'null'
        radius:
          type:
          - number
          - 'null'
          format: double
          description: In metres. 0 is none.
          maximum: 10000000
          minimum: 0
        height:
          type:
          - number
          - 'null'
          format: double
          description: Left out, the land's own there.
          maximum: 10000
          minimum: -10000
    ClientFrame:
      allOf:
      - $ref: '#/components/schemas/ClientMessage'
      - type: object
        properties:
          ref:
            type: integer
            format: int64
            description: Any number, to match the reply to this frame.
            minimum: 0
      description: A text frame from a client.
    ClientMessage:
      oneOf:
      - type: object
        description: Commits an edit or a batch, as `POST /maps/{map}/terrain` does.
        required:
        - edit
        - type
        properties:
          edit:
            $ref: '#/components/schemas/EditRequest'
          type:
            type: string
            enum:
            - edit
      - type: object
        description: Starts a stroke from an edit whose place is `at` or `along`. Only this socket's ground shows it.
        required:
        - edit
        - type
        properties:
          edit:
            $ref: '#/components/schemas/EditRequest'
          type:
            type: string
            enum:
            - stroke-begin
      - type: object
        description: Draws the stroke on through these points.
        required:
        - points
        - type
        properties:
          points:
            type: array
            items:
              $ref: '#/components/schemas/StrokePoint'
          type:
            type: string
            enum:
            - stroke-move
      - type: object
        description: |-
          Goes on with another tool or brush, from this edit's own place. It is all committed as one, under the
          options of stroke-begin.
        required:
        - edit
        - type
        properties:
          edit:
            $ref: '#/components/schemas/EditRequest'
          type:
            type: string
            enum:
            - stroke-switch
      - type: object
        description: Commits the stroke. If that is refused, the stroke stays open, to be ended again or cancelled.
        required:
        - type
        properties:
          type:
            type: string
            enum:
            - stroke-end
      - type: object
        description: Drops the stroke.
        required:
        - type
        properties:
          type:
            type: string
            enum:
            - stroke-cancel
      - type: object
        description: |-
          Shows an edit or a batch on this socket's ground alone, in place of the last, and answers as a dry run does.
          With no edit, shows none. The socket's next edit or stroke ends it too.
        required:
        - type
        properties:
          edit:
            $ref: '#/components/schemas/EditRequest'
          type:
            type: string
            enum:
            - preview
      - type: object
        description: Says which ground to keep this client supplied with, in place of any earlier wish.
        required:
        - views
        - type
        properties:
          views:
            type: array
            items:
              $ref: '#/components/schemas/GroundView'
          type:
            type: string
            enum:
            - ground
      - allOf:
        - $ref: '#/components/schemas/Cursor'
          description: Shows the others where this client points.
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - cursor
        description: Shows the others where this client points.
      description: What a client asks for.
    Climb:
      type: object
      description: The ups and downs of a way.
      required:
      - up
      - down
      - steepest
      - steepestAt
      properties:
        up:
          type: number
          format: double
          description: Metres climbed in all.
        down:
          type: number
          format: double
          description: Metres descended in all.
        steepest:
          $ref: '#/components/schemas/Grade'
          description: The steepest stride along the way, up or down.
        steepestAt:
          $ref: '#/components/schemas/Spot'
    Code:
      type: string
      description: Why a request was refused. A code keeps its meaning; later versions add more.
      enum:
      - invalid-request
      - outside-map
      - unknown-region
      - unknown-material
      - unknown-family
      - unknown-model
      - unknown-kind
      - unknown-prop
      - unknown-instance
      - unknown-layer
      - unknown-stamp
      - unknown-water
      - unknown-feature
      - unknown-path
      - unknown-group
      - invalid-properties
      - unknown-biome
      - unknown-mask
      - too-steep
      - would-spill
      - would-crop
      - needs-size
      - unreadable-image
      - cancelled
      - limit
      - unauthorized
      - forbidden
      - unknown-draft
      - unknown-request
      - request-taken
      - unknown-revision
      - unknown-map
      - not-found
      - method-not-allowed
      - too-large
      - stale-revision
      - base-moved
      - grid-mismatch
      - file-invalid
      - file-missing
      - map-exists
      - overlap
      - id-reused
      - nothing-to-undo
      - expired
      - draft-parked
      - draft-changed
      - draft-open
      - material-in-use
      - layer-locked
      - unexpected-heights
      - busy
      - write-failed
      - internal
    Collision:
      type: string
      description: |-
        What of an instance is solid: nothing, a post through its middle, the convex hull round it, or its own triangles.
        Left out, a tree has a trunk and a rock a hull.
      enum:
      - none
      - trunk
      - hull
      - mesh
    Commit:
      type: object
      required:
      - revision
      - time
      - actor
      - kind
      - summary
      - changed
      - branch
      - reverses
      - undoneBy
      properties:
        revision:
          $ref: '#/components/schemas/Revision'
        time:
          type: string
          description: RFC 3339, in UTC.
        actor:
          type: string
        kind:
          $ref: '#/components/schemas/CommitKind'
        summary:
          type: string
        changed:
          $ref: '#/components/schemas/Changed'
        branch:
          type:
          - string
          - 'null'
          description: The git branch that it was made on, or null outside a repository.
        reverses:
          type: array
          items:
            $ref: '#/components/schemas/Revision'
          description: The revisions that it undid.
        undoneBy:
          oneOf:
          - $ref: '#/components/schemas/Revision'
            description: The revision that undid it, or null if none has. A redo leaves this, and is that revision's own `undoneBy`.
          - type: 'null'
    CommitKind:
      type: string
      enum:
      - edit
      - undo
      - redo
    Compass:
      type: string
      enum:
      - north
      - east
      - south
      - west
    Content:
      type: string
      enum:
      - heights
      - colours
      - splat
    Conversion:
      type: object
      description: One thing that an import did to a file's numbers.
      required:
      - kind
      - text
      properties:
        kind:
          $ref: '#/components/schemas/ConversionKind'
        text:
          type: string
    ConversionKind:
      type: string
      description: Later versions add more.
      enum:
      - degrees
      - assumed-degrees
      - projection
      - ground-unit
      - height-unit
      - assumed-height-unit
      - scale-and-offset
      - oblong-samples
      - flipped
      - rotated
      - joined
      - reduced
      - heights-scaled
      - other
    CopyEdit:
      type: object
      description: Lay the place's heights and paint down again elsewhere.
      required:
      - tool
      - to
      properties:
        tool:
          type: string
          enum:
          - copy
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        to:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z] in metres from the origin. x runs east and z south.'
            maxItems: 2
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: Where the middle of the place lands, [x, z] or a name.
        yaw:
          type: number
          description: Degrees to turn it, anticlockwise from above.
          default: 0
        mirror:
          type: boolean
          description: Swap its east and west, before turning it.
        height:
          type: number
          description: Metres to lift the copy by.
          default: 0
          maximum: 20000
          minimum: -20000
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    Count:
      anyOf:
      - type: integer
        minimum: 0
      - type: object
        description: The least and the most that a figure may be.
        properties:
          min:
            type: number
          max:
            type: number
    Cover:
      type: object
      description: What a material grows.
      required:
      - kind
      - density
      - height
      - colour
      - sway
      properties:
        kind:
          $ref: '#/components/schemas/CoverKind'
        density:
          type: number
          format: double
        height:
          type: number
          format: double
        colour:
          type: string
        sway:
          type: boolean
    CoverKind:
      type: string
      enum:
      - grass
    CoverShare:
      type: object
      description: How much of a map grows grass.
      required:
      - share
      - density
      properties:
        share:
          type: number
          format: double
          description: From 0 to 1.
        density:
          type: number
          format: double
          description: Its mean thickness where it grows, from 0 to 2.
    Crossing:
      type: string
      description: How a road crosses water.
      enum:
      - bridge
      - ford
      - causeway
    Cursor:
      type: object
      description: Where a client points, and with what.
      properties:
        at:
          oneOf:
          - $ref: '#/components/schemas/Spot'
            description: Null while the pointer is off the ground.
          - type: 'null'
        tool:
          type:
          - string
          - 'null'
          description: The tool in hand, or null.
          maxLength: 100
        radius:
          type:
          - number
          - 'null'
          format: double
          description: The brush's radius in metres, or null.
          maximum: 256000
          exclusiveMinimum: 0
    Deleted:
      allOf:
      - $ref: '#/components/schemas/Warnings'
        description: Names each draft whose unsaved work went with it.
      - type: object
        required:
        - map
        - bin
        properties:
          map:
            type: string
          bin:
            type: string
            description: Its file now, from the game's folder. Moving it back restores the map, and its drafts.
          regions:
            type: string
            description: Its folder of region files now, which must go back with it.
      description: Where a deleted map went.
    Description:
      allOf:
      - $ref: '#/components/schemas/Warnings'
        description: Set while the file is broken or missing, and this is the map as it last loaded.
      - type: object
        required:
        - map
        - revision
        - size
        - cell
        - sea
        - seaIsDefault
        - lowest
        - highest
        - water
        - materials
        - cover
        - scatter
        - regions
        - paths
        - masks
        - biomes
        - waters
        - features
        - props
        - editedPoints
        - paintedCells
        - holeCells
        - layers
        - areas
        - drafts
        - text
        properties:
          map:
            type: string
          revision:
            $ref: '#/components/schemas/Revision'
          size:
            $ref: '#/components/schemas/Size'
          center:
            $ref: '#/components/schemas/Spot'
            description: The map's middle. Left out while that is the origin.
          cell:
            type: number
            format: double
            description: Metres between points.
          sea:
            type: number
            format: double
            description: The height of the sea in metres.
          seaIsDefault:
            type: boolean
            description: The map sets no sea, so it lies below the lowest point of the base.
          lowest:
            type: number
            format: double
            description: The height of the lowest point, in metres.
          highest:
            type: number
            format: double
            description: The height of the highest point, in metres.
          water:
            $ref: '#/components/schemas/Water'
          materials:
            type: object
            description: The share of the map that each material shows on, largest first.
            additionalProperties:
              type: number
              format: double
            propertyNames:
              type: string
          cover:
            $ref: '#/components/schemas/CoverShare'
          scatter:
            type: object
            description: How many of each family stand.
            additionalProperties:
              type: integer
              minimum: 0
            propertyNames:
              type: string
          regions:
            type: array
            items:
              type: string
          paths:
            type: array
            items:
              type: string
          masks:
            type: array
            items:
              type: string
            description: The masks that are painted.
          biomes:
            type: array
            items:
              type: string
            description: 'The biomes that can be laid: the built-in ones, and the map''s own.'
          waters:
            type: array
            items:
              $ref: '#/components/schemas/WaterSummary'
          features:
            type: array
            items:
              type: string
            description: The names of its roads, rivers, pads, stamps and lines.
          props:
            type: integer
            description: How many props stand on the map.
            minimum: 0
          groups:
            type: array
            items:
              $ref: '#/components/schemas/GroupSummary'
          properties:
            type: object
            description: The map's own.
            additionalProperties: {}
            propertyNames:
              type: string
          estimated:
            type: boolean
            description: |-
              Set on a map of over 2048 × 2048 cells, whose heights, water, materials, cover and scatter are then estimated from
              evenly spread cells. What it says of the edits is exact.
          editedPoints:
            type: integer
            description: How many points a brush has edited.
            minimum: 0
          paintedCells:
            type: integer
            description: How many cells are painted.
            minimum: 0
          holeCells:
            type: integer
            description: How many cells are cut out as holes.
            minimum: 0
          layers:
            type: array
            items:
              $ref: '#/components/schemas/EditLayer'
            description: The edit layers above the bottom one, lowest first.
          areas:
            type: array
            items:
              $ref: '#/components/schemas/EditedArea'
            description: The largest edited areas, largest first.
          drafts:
            type: array
            items:
              $ref: '#/components/schemas/Draft'
            description: The drafts of this git branch that hold unsaved work.
          text:
            type: string
            description: The same in sentences, under 3,000 characters.
      description: A map in brief. It never holds grid rows.
    Draft:
      type: object
      required:
      - name
      - actor
      - branch
      - parked
      - abandoned
      - version
      - updated
      - unsaved
      - undo
      - redo
      - conflicts
      - problem
      - text
      properties:
        name:
          type: string
        actor:
          type: string
          description: Who began it, or last took it up.
        branch:
          type:
          - string
          - 'null'
          description: The git branch that it belongs to, or null outside a repository.
        parked:
          type: boolean
          description: Its branch is not the one checked out, so it cannot be seen or saved until that is.
        abandoned:
          type: boolean
          description: No socket has it open.
        version:
          type: string
          description: Differs after any change to the draft itself. Commits beneath it leave it as it is.
        updated:
          type: string
          description: When it last changed. RFC 3339, in UTC.
        unsaved:
          oneOf:
          - $ref: '#/components/schemas/Footprint'
            description: What it holds that the map does not, or null when it is all saved.
          - type: 'null'
        undo:
          type:
          - string
          - 'null'
          description: The step that undo would take back, or null.
        redo:
          type:
          - string
          - 'null'
          description: The step that redo would make again, or null.
        conflicts:
          type: array
          items:
            $ref: '#/components/schemas/Overlap'
          description: Where commits have written over its unsaved work. Save is refused while there is any.
        problem:
          oneOf:
          - $ref: '#/components/schemas/Problem'
            description: Why Save would be refused, or null.
          - type: 'null'
        text:
          type: string
          description: The same in a sentence.
    DraftList:
      type: object
      required:
      - map
      - revision
      - drafts
      properties:
        map:
          type: string
        revision:
          $ref: '#/components/schemas/Revision'
        drafts:
          type: array
          items:
            $ref: '#/components/schemas/Draft'
          description: Those of this git branch, then the parked ones.
    DrainageEdit:
      type: object
      description: Add rivers where the rain would gather, and lakes in the hollows. They stay editable.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - drainage
        rivers:
          type: integer
          description: How many rivers to add at most, the largest first.
          default: 6
          maximum: 200
          minimum: 0
        lakes:
          type: integer
          description: How many lakes to add at most. A river ends in a hollow that has none.
          default: 4
          maximum: 50
          minimum: 0
        width:
          type: number
          description: Metres across a river that drains a square kilometre.
          default: 10
          maximum: 1000
          minimum: 0.1
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    Edit:
      oneOf:
      - $ref: '#/components/schemas/SculptEdit'
      - $ref: '#/components/schemas/SmoothEdit'
      - $ref: '#/components/schemas/FlattenEdit'
      - $ref: '#/components/schemas/RampEdit'
      - $ref: '#/components/schemas/ErodeEdit'
      - $ref: '#/components/schemas/HydroEdit'
      - $ref: '#/components/schemas/NoiseEdit'
      - $ref: '#/components/schemas/TerraceEdit'
      - $ref: '#/components/schemas/ScaleEdit'
      - $ref: '#/components/schemas/StampEdit'
      - $ref: '#/components/schemas/CopyEdit'
      - $ref: '#/components/schemas/RoadEdit'
      - $ref: '#/components/schemas/RiverEdit'
      - $ref: '#/components/schemas/PadEdit'
      - $ref: '#/components/schemas/LineEdit'
      - $ref: '#/components/schemas/FeatureEdit'
      - $ref: '#/components/schemas/PaintEdit'
      - $ref: '#/components/schemas/FillEdit'
      - $ref: '#/components/schemas/ScatterEdit'
      - $ref: '#/components/schemas/BiomeEdit'
      - $ref: '#/components/schemas/MaskEdit'
      - $ref: '#/components/schemas/HolesEdit'
      - $ref: '#/components/schemas/ResetEdit'
      - $ref: '#/components/schemas/SeaEdit'
      - $ref: '#/components/schemas/LakeEdit'
      - $ref: '#/components/schemas/DrainageEdit'
      - $ref: '#/components/schemas/GenerateEdit'
      - $ref: '#/components/schemas/RegenerateEdit'
      - $ref: '#/components/schemas/ResizeEdit'
      - $ref: '#/components/schemas/SetHeightsEdit'
      - $ref: '#/components/schemas/LayerEdit'
      - $ref: '#/components/schemas/FieldsEdit'
      - $ref: '#/components/schemas/MaterialEdit'
      - $ref: '#/components/schemas/PlaceEdit'
      - $ref: '#/components/schemas/RegionEdit'
      - $ref: '#/components/schemas/PathEdit'
      - $ref: '#/components/schemas/ViewEdit'
      - $ref: '#/components/schemas/RequirementEdit'
      - $ref: '#/components/schemas/PropertiesEdit'
      - $ref: '#/components/schemas/GroupEdit'
      - $ref: '#/components/schemas/TransformEdit'
      - $ref: '#/components/schemas/PasteEdit'
      - $ref: '#/components/schemas/RemoveEdit'
      - $ref: '#/components/schemas/MakeEditableEdit'
      - $ref: '#/components/schemas/KeepHeightsEdit'
      - $ref: '#/components/schemas/MoveWithGroundEdit'
      - $ref: '#/components/schemas/ResampleEdit'
      description: One tool, its place and its parameters.
    EditAnswer:
      allOf:
      - $ref: '#/components/schemas/Warnings'
      - type: object
        required:
        - map
        - revision
        - changed
        - summary
        properties:
          map:
            type: string
          revision:
            $ref: '#/components/schemas/Revision'
            description: The edit's revision, or the map's own if the edit changed nothing.
          changed:
            $ref: '#/components/schemas/Changed'
          summary:
            type: string
          steps:
            type: array
            items:
              type: string
            description: What each edit of a batch did.
          unchanged:
            type: boolean
            description: Set when an edit or a save found nothing to change. `summary` says why.
          names:
            type: array
            items:
              type: string
            description: The names of the props placed, or of the material or the layer made, in the order asked.
          copies:
            $ref: '#/components/schemas/Selection'
            description: The names of what was duplicated or pasted.
          draft:
            type: string
            description: The draft that it went into. The map's file is as it was.
          requirements:
            $ref: '#/components/schemas/RequirementTally'
            description: |-
              How the map's requirements stand now. Left out if it has none, if nothing changed, on a socket, and
              with the header `Prefer: skip-requirements`.
          picture:
            $ref: '#/components/schemas/Picture'
            description: The result, if the edit asked for a picture.
      description: What an edit did. By the time this is sent, the map's file holds it.
    EditBatch:
      type: object
      description: Several edits as one revision, each seeing the last, all or none. revision, actor, dryRun, id, draft and picture stand beside them, never inside one.
      required:
      - edits
      properties:
        edits:
          type: array
          items:
            $ref: '#/components/schemas/Edit'
          maxItems: 1000
          minItems: 1
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    EditLayer:
      type: object
      description: An edit layer's settings, and how much it holds.
      required:
      - id
      - name
      - order
      - visible
      - locked
      - heightAlpha
      - paintAlpha
      - points
      - cells
      - text
      properties:
        id:
          type:
          - string
          - 'null'
          description: Its key in the file, which a rename keeps. Null for the bottom layer.
        name:
          type: string
        order:
          type: integer
          description: Its place, counted from 0 for the bottom layer.
          minimum: 0
        visible:
          type: boolean
        locked:
          type: boolean
        heightAlpha:
          type: number
          format: double
        paintAlpha:
          type: number
          format: double
        points:
          type: integer
          description: How many points it has edited.
          minimum: 0
        cells:
          type: integer
          description: How many cells it has painted.
          minimum: 0
        text:
          type: string
          description: The same in words.
    EditOptions:
      type: object
      description: The fields that any edit, batch, undo or save may carry.
      properties:
        revision:
          oneOf:
          - $ref: '#/components/schemas/Revision'
            description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          - type: 'null'
        actor:
          type:
          - string
          - 'null'
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type:
          - string
          - 'null'
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type:
          - string
          - 'null'
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
    EditPicture:
      oneOf:
      - type: boolean
      - $ref: '#/components/schemas/PictureRequest'
      description: Answer with a picture of the result, framed on what changed.
    EditRequest:
      oneOf:
      - $ref: '#/components/schemas/Edit'
      - $ref: '#/components/schemas/EditBatch'
      description: One edit, or a batch of them.
    EditedArea:
      type: object
      description: Edits of one sort that touch one another.
      required:
      - kind
      - count
      - bounds
      - text
      properties:
        kind:
          $ref: '#/components/schemas/AreaKind'
        count:
          type: integer
          description: Its points, its cells or its erased instances.
          minimum: 0
        bounds:
          type: array
          items:
            $ref: '#/components/schemas/Spot'
          description: Its north-west and south-east corners.
          maxItems: 2
          minItems: 2
        name:
          type: string
          description: The material painted, or the family of scatter.
        range:
          type: array
          items:
            type: number
            format: double
          description: 'The least and the most: metres over the base, the level flattened to, or the multiplier.'
          maxItems: 2
          minItems: 2
        text:
          type: string
    Entrance:
      type: object
      description: One way in, at its narrowest.
      required:
      - at
      - width
      properties:
        at:
          $ref: '#/components/schemas/Spot'
        width:
          type: number
          format: double
          description: Metres.
    EntrancesAnswer:
      allOf:
      - $ref: '#/components/schemas/Source'
      - type: object
        required:
        - open
        - count
        - entrances
        - text
        properties:
          open:
            type: boolean
            description: Too little closes it in for its ways to be counted.
          count:
            type:
            - integer
            - 'null'
            description: Null if it is open.
            minimum: 0
          entrances:
            type: array
            items:
              $ref: '#/components/schemas/Entrance'
            description: Widest first.
          drop:
            $ref: '#/components/schemas/Spot'
            description: Where a character that can fall or slide gets in as well. It is looked for only with no width.
          text:
            type: string
            description: The same in sentences.
      description: The ways into a place.
    EntrancesQuestion:
      type: object
      description: How many ways lead into a place? They are the gaps in the tightest ring that can be drawn round its middle.
      required:
      - into
      properties:
        into:
          $ref: '#/components/schemas/Site'
          description: A region, a pad or a prop by name, or [x, z] with radius.
        radius:
          type:
          - number
          - 'null'
          format: double
          description: Metres from its middle to about where its walls stand. Left out, a named thing's own outline.
          maximum: 256000
          exclusiveMinimum: 0
        within:
          type:
          - number
          - 'null'
          format: double
          description: Metres beyond its edge within which walls count. Left out, half its radius, and at least 12 cells.
          maximum: 256000
          minimum: 0
        maxSlope:
          type:
          - number
          - 'null'
          format: double
          description: The steepest ground that can be walked, in degrees.
          default: 45
          maximum: 90
          minimum: 0
        wade:
          type:
          - number
          - 'null'
          format: double
          description: Metres of water that can be waded.
          default: 0.5
          minimum: 0
        width:
          type:
          - number
          - 'null'
          format: double
          description: Metres across the character, rounded up to whole cells.
          default: 0
          minimum: 0
    ErodeEdit:
      type: object
      description: Ground steeper than the talus slides down and piles up below. Volume is kept.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - erode
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        talus:
          type: number
          description: The steepest slope that holds, in degrees.
          default: 35
          maximum: 89
          minimum: 0
        passes:
          type: integer
          description: Left out, 1 for each dab and 30 for an area.
          maximum: 100000
          minimum: 1
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    ExportFormat:
      type: string
      enum:
      - r32
      - r16
      - png16
      - exr
      - tiff
      - splat
      - control
      - glb
      - objects
    Extreme:
      type: object
      description: The least or the most of something, and where that is.
      required:
      - value
      - at
      properties:
        value:
          type: number
          format: double
        at:
          $ref: '#/components/schemas/Spot'
    Facing:
      type: object
      description: Ground that slopes down toward a bearing. Level ground faces nowhere.
      required:
      - toward
      properties:
        toward:
          type: number
          format: double
          description: 'Degrees clockwise from north: 90 is east.'
          maximum: 360
          minimum: -360
        within:
          oneOf:
          - $ref: '#/components/schemas/SoftAngle'
            description: Degrees either side of that. Left out, it eases out from 30 to 90.
          - type: 'null'
    Facts:
      type: object
      description: What follows from a map's size and cell. The bytes are estimates.
      required:
      - extent
      - points
      - cells
      - memoryBytes
      - fileBytes
      - fitsGithub
      - text
      properties:
        extent:
          type: number
          format: double
          description: Metres from the middle to the furthest edge.
        points:
          type: integer
          format: int64
          minimum: 0
        cells:
          type: integer
          format: int64
          minimum: 0
        memoryBytes:
          type: integer
          format: int64
          description: What the daemon holds of the map once every point is sculpted and every cell painted.
          minimum: 0
        fileBytes:
          type: integer
          format: int64
          description: The size of its files then.
          minimum: 0
        fitsGithub:
          type: boolean
          description: Whether each is within GitHub's limit of 100 MiB. Region files always are.
        text:
          type: string
          description: The same in sentences.
    Fall:
      type: object
      description: The longest drop on a way.
      required:
      - from
      - to
      - height
      properties:
        from:
          $ref: '#/components/schemas/Spot'
        to:
          $ref: '#/components/schemas/Spot'
        height:
          type: number
          format: double
          description: Metres.
    Family:
      type: string
      description: Kinds of scatter that are painted and erased together.
      enum:
      - tree
      - bush
      - rock
      - tuft
    Feature:
      type: object
      description: A road, a river, a pad, a stamp or a line that stays editable. It holds its tool's parameters, with that tool's defaults.
      required:
      - tool
      properties:
        tool:
          $ref: '#/components/schemas/FeatureTool'
        order:
          type: number
          format: double
          description: Of two features of one tool, the higher lies on top. Equal ones go by name.
        version:
          type:
          - integer
          - 'null'
          format: int32
          description: The version of its arithmetic.
          default: 1
          minimum: 1
        layer:
          type:
          - string
          - 'null'
          description: 'The edit layer that it is hidden and removed with: its id in the file, and its name in an answer.'
        at:
          oneOf:
          - $ref: '#/components/schemas/Spot'
          - type: 'null'
        along:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Spot'
          maxItems: 10000
          minItems: 1
        rect:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Spot'
          maxItems: 2
          minItems: 2
        polygon:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Spot'
          maxItems: 10000
          minItems: 3
        radius:
          type:
          - number
          - 'null'
          format: double
          maximum: 256000
          exclusiveMinimum: 0
        falloff:
          type:
          - number
          - 'null'
          format: double
          maximum: 1
          minimum: 0
        fade:
          type:
          - number
          - 'null'
          format: double
          maximum: 256000
          minimum: 0
        strength:
          type:
          - number
          - 'null'
          format: double
          maximum: 1
          exclusiveMinimum: 0
        shape:
          oneOf:
          - $ref: '#/components/schemas/Shape'
          - type: 'null'
        rough:
          type:
          - number
          - 'null'
          format: double
          maximum: 10000
          minimum: 0
        width:
          type:
          - number
          - 'null'
          format: double
          maximum: 512000
          exclusiveMinimum: 0
        widths:
          type:
          - array
          - 'null'
          items:
            type: number
            format: double
        levels:
          type:
          - array
          - 'null'
          items:
            type:
            - number
            - 'null'
            format: double
        banking:
          type:
          - array
          - 'null'
          items:
            type: number
            format: double
        maxGrade:
          type:
          - number
          - 'null'
          format: double
          maximum: 60
          exclusiveMinimum: 0
        maxGradePercent:
          type:
          - number
          - 'null'
          format: double
          maximum: 173
          exclusiveMinimum: 0
        crossing:
          oneOf:
          - $ref: '#/components/schemas/Crossing'
          - type: 'null'
        turnRadius:
          type:
          - number
          - 'null'
          format: double
          maximum: 10000
          minimum: 1
        avoid:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Avoided'
          maxItems: 1000
        depth:
          type:
          - number
          - 'null'
          format: double
          maximum: 1000
          minimum: 0.01
        depths:
          type:
          - array
          - 'null'
          items:
            type: number
            format: double
        bankSlope:
          type:
          - number
          - 'null'
          format: double
          maximum: 89
          minimum: 5
        bankMaterial:
          type:
          - string
          - 'null'
        material:
          type:
          - string
          - 'null'
        level:
          type:
          - number
          - 'null'
          format: double
          maximum: 10000
          minimum: -10000
        stamp:
          type:
          - string
          - 'null'
        height:
          type:
          - number
          - 'null'
          format: double
          maximum: 20000
          minimum: -20000
        yaw:
          type:
          - number
          - 'null'
          format: double
        mode:
          oneOf:
          - $ref: '#/components/schemas/StampMode'
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          format: int64
        smooth:
          type:
          - boolean
          - 'null'
        beside:
          type:
          - string
          - 'null'
        side:
          oneOf:
          - $ref: '#/components/schemas/RoadSide'
          - type: 'null'
        offset:
          type:
          - number
          - 'null'
          format: double
          maximum: 1000
          minimum: -100
        model:
          type:
          - string
          - 'null'
        kind:
          type:
          - string
          - 'null'
        spacing:
          type:
          - number
          - 'null'
          format: double
          maximum: 10000
          minimum: 0.1
        joined:
          type:
          - boolean
          - 'null'
        scale:
          type:
          - number
          - 'null'
          format: double
          maximum: 1000
          minimum: 0.001
        group:
          type:
          - string
          - 'null'
          description: The group that it is in.
        properties:
          type:
          - object
          - 'null'
          description: The game's own data.
          additionalProperties: {}
          propertyNames:
            type: string
    FeatureEdit:
      type: object
      description: Change, move, rename, reorder, bake or remove a road, a river, a pad, a line or a named stamp.
      required:
      - tool
      - name
      properties:
        tool:
          type: string
          enum:
          - feature
        name:
          type: string
          description: The feature.
        set:
          type: object
          description: 'New values for any of its tool''s parameters, such as {"maxGrade": 6}. Null puts a default back.'
          additionalProperties: true
        move:
          type: array
          items:
            type: number
          description: Metres to move all of it, as [east, south].
          maxItems: 2
          minItems: 2
        newName:
          type: string
          description: Its name from now on.
        order:
          type: integer
          description: Its place among the features, from 1, the lowest.
          minimum: 1
        remove:
          type: boolean
          description: Take it away, with all that it did to the ground.
        bake:
          type: boolean
          description: Turn it into plain heights and paint. The ground stays exactly as it is.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    FeatureList:
      allOf:
      - $ref: '#/components/schemas/Source'
      - type: object
        required:
        - features
        properties:
          features:
            type: array
            items:
              $ref: '#/components/schemas/FittedFeature'
      description: A map's features, in their order.
    FeatureTool:
      type: string
      description: The tool that a feature belongs to.
      enum:
      - road
      - river
      - pad
      - stamp
      - line
    FieldKind:
      type: string
      enum:
      - string
      - number
      - integer
      - boolean
      - colour
      - choice
      - json
    FieldsAnswer:
      allOf:
      - $ref: '#/components/schemas/Source'
      - type: object
        required:
        - fields
        properties:
          fields:
            type: object
            description: The file's JSON without `revision` and `terrain`.
            additionalProperties: {}
            propertyNames:
              type: string
      description: A map's own fields, which the fields tool changes.
    FieldsEdit:
      type: object
      description: 'Change the map''s own fields: add a region or a path, reshape its hills, set its rules or its scatter.'
      required:
      - tool
      - set
      properties:
        tool:
          type: string
          enum:
          - fields
        set:
          type: object
          description: 'A JSON merge patch of the map''s file, in which null removes a key, such as {"regions": {"camp": {"center": [0, 0], "radius": 8, "fade": 4, "material": "dirt"}}}.'
          additionalProperties: true
        onBaseMove:
          type: string
          description: What becomes of edited points if this moves the base under them. Without it, such an edit is refused.
          enum:
          - keep-heights
          - move-with-ground
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    FillEdit:
      type: object
      description: Paint every cell of a place whole, or flatten it to a level.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - fill
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        material:
          type: string
          description: The material to lay, such as grass, dirt, sand, rock, stone or snow.
        clear:
          type: boolean
          description: Take the paint off, handing the cells back to the map's rules.
        level:
          type: number
          description: The height to flatten to, in metres.
          maximum: 10000
          minimum: -10000
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    FindAnswer:
      allOf:
      - $ref: '#/components/schemas/Source'
      - type: object
        required:
        - places
        - text
        properties:
          places:
            type: array
            items:
              $ref: '#/components/schemas/Found'
            description: Best first. Empty if no square meets the conditions.
          text:
            type: string
            description: The same in sentences.
      description: The places that were found.
    FindQuestion:
      type: object
      description: Where are the best squares of a size? Every condition holds all over each of them.
      properties:
        best:
          oneOf:
          - $ref: '#/components/schemas/Best'
            description: What makes a square best.
          - type: 'null'
          default: flattest
        size:
          type:
          - number
          - 'null'
          format: double
          description: Metres along the square's side.
          default: 4
          exclusiveMinimum: 0
        near:
          oneOf:
          - $ref: '#/components/schemas/Site'
            description: Look round [x, z] or a name, within radius.
          - type: 'null'
        radius:
          type:
          - number
          - 'null'
          format: double
          description: Metres round near. Left out, 50, or no limit for nearest.
          exclusiveMinimum: 0
        rect:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Spot'
          description: Within two opposite [x, z] corners.
          maxItems: 2
          minItems: 2
        where:
          oneOf:
          - $ref: '#/components/schemas/Mask'
            description: Only where these conditions hold, as in an edit.
          - type: 'null'
        dry:
          type:
          - boolean
          - 'null'
          description: Keep out of the water, unless where asks for a depth.
          default: true
        from:
          oneOf:
          - $ref: '#/components/schemas/Site'
            description: Only ground that can be walked to from [x, z] or a name.
          - type: 'null'
        maxSlope:
          type:
          - number
          - 'null'
          format: double
          description: The steepest ground that can be walked, in degrees.
          default: 45
          maximum: 90
          minimum: 0
        wade:
          type:
          - number
          - 'null'
          format: double
          description: Metres of water that can be waded.
          default: 0.5
          minimum: 0
        count:
          type:
          - integer
          - 'null'
          description: How many places to list.
          default: 3
          maximum: 20
          minimum: 1
        apart:
          type:
          - number
          - 'null'
          format: double
          description: The least metres between them. Left out, twice the size, and at least 10.
          minimum: 0
    Finding:
      type: object
      required:
      - code
      - severity
      - detail
      properties:
        code:
          type: string
          description: A stable name, such as `base-moved` or `unknown-key`.
        severity:
          $ref: '#/components/schemas/Severity'
        detail:
          type: string
          description: The cause and the fix.
        fix:
          type: object
          description: An edit, or a batch, that mends it. Left out where no edit can.
          additionalProperties: {}
          propertyNames:
            type: string
    FittedFeature:
      allOf:
      - $ref: '#/components/schemas/Feature'
      - type: object
        required:
        - name
        - hidden
        - centerline
        - centerlineWidths
        - speeds
        - length
        - steepestGrade
        - cut
        - fill
        - bridges
        - falls
        - text
        properties:
          name:
            type: string
          hidden:
            type: boolean
            description: Its layer or its group is hidden, so nothing was worked out.
          centerline:
            type: array
            items:
              type: array
              items:
                type: number
                format: double
            description: '[x, y, z] points a few metres apart: a road''s surface, a river''s water, a pad''s edge or a line. A stamp has none.'
          centerlineWidths:
            type: array
            items:
              type: number
              format: double
            description: A road's or a river's width at each point of centerline.
          speeds:
            type: array
            items:
              type: number
              format: double
            description: A river's current at each point of centerline, in metres a second.
          length:
            type: number
            format: double
            description: Metres along centerline, as seen from above.
          steepestGrade:
            type: number
            format: double
            description: Degrees.
          cut:
            type: number
            format: double
            description: The most metres that it lies under the ground beneath it.
          fill:
            type: number
            format: double
            description: The most metres that it lies over that ground, bridges aside. For a stamp, its height.
          bridges:
            type: array
            items:
              type: array
              items:
                type: integer
                minimum: 0
            description: Each bridge, as the indices in centerline of its two ends. Its deck is the road's surface between them.
          falls:
            type: array
            items:
              type: array
              items:
                type: integer
                minimum: 0
            description: Each waterfall, as the indices in centerline of its top and its foot.
          copies:
            type: integer
            description: How many copies stand along a line.
            minimum: 0
          text:
            type: string
            description: The same in a sentence.
      description: A feature's parameters, and what was worked out from them and the ground.
    FlattenEdit:
      type: object
      description: Move each point toward a level.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - flatten
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        level:
          type: number
          description: The height to flatten to, in metres. Left out, the height where the stroke starts, or the area's mean.
          maximum: 10000
          minimum: -10000
        direction:
          type: string
          description: raise only fills what lies below the level, and lower only cuts what stands above it.
          default: both
          enum:
          - both
          - raise
          - lower
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    Footprint:
      type: object
      description: Some samples and entries of a map.
      required:
      - points
      - cells
      - instances
      - entries
      - bounds
      - text
      properties:
        points:
          type: integer
          minimum: 0
        cells:
          type: integer
          minimum: 0
        instances:
          type: integer
          description: Scattered instances.
          minimum: 0
        entries:
          type: array
          items:
            type: string
          description: Keys of the file, such as `sea` or `props.villager`.
        bounds:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Spot'
          description: The north-west and south-east corners of the samples and instances, or null when there are none.
          maxItems: 2
          minItems: 2
        text:
          type: string
          description: The same in words.
    Found:
      type: object
      description: One square.
      required:
      - at
      - rect
      - height
      - relief
      - slope
      - distance
      properties:
        at:
          $ref: '#/components/schemas/Spot'
          description: Its centre.
        rect:
          type: array
          items:
            $ref: '#/components/schemas/Spot'
          description: Its north-west and south-east corners, as an edit takes them.
          maxItems: 2
          minItems: 2
        height:
          type: number
          format: double
          description: Its mean height.
        relief:
          type: number
          format: double
          description: Metres from its lowest point to its highest.
        slope:
          type: number
          format: double
          description: Its mean slope in degrees.
        distance:
          type: number
          format: double
          description: Metres from near, or else from from, or else from the map's centre.
    GenerateEdit:
      type: object
      description: Replace the hills and the ground rules with a recipe's, and drop all height and paint edits.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - generate
        style:
          type: string
          description: The landform.
          default: hills
          enum:
          - hills
          - ridge
          - basin
          - island
          - mountains
          - valley
          - coast
          - canyon
          - dunes
          - archipelago
        seed:
          type: integer
          description: Chooses the pattern. Left out, the map's.
        relief:
          type: number
          description: Metres from the lowest ground to the highest, at most. Left out, to suit the map's size.
          maximum: 10000
          minimum: 0
        featureSize:
          type: number
          description: Metres from the landform's middle to its edge. Left out, half the map.
          maximum: 10000000
          minimum: 0.01
        center:
          type: array
          items:
            type: number
          description: The [x, z] of the landform's middle.
          maxItems: 2
          minItems: 2
        clearing:
          type: object
          description: A level disc to start a game on.
          properties:
            center:
              type: array
              items:
                type: number
              description: Left out, a low place that suits the style.
              maxItems: 2
              minItems: 2
            radius:
              type: number
              description: In metres. 0 is none.
              maximum: 10000000
              minimum: 0
            height:
              type: number
              description: Left out, the land's own there.
              maximum: 10000
              minimum: -10000
        sketch:
          type: array
          items:
            type: object
            description: A line or an area of a recipe's sketch. It has one of along, polygon and side.
            required:
            - kind
            properties:
              kind:
                type: string
                enum:
                - range
                - valley
                - plain
                - sea
              along:
                type: array
                items:
                  type: array
                  items:
                    type: number
                  description: '[x, z] in metres from the origin. x runs east and z south.'
                  maxItems: 2
                  minItems: 2
                description: The [x, z] points that a line curves through, or one spot. A valley falls from the first to the last, unless it has a height.
                maxItems: 64
              polygon:
                type: array
                items:
                  type: array
                  items:
                    type: number
                  description: '[x, z] in metres from the origin. x runs east and z south.'
                  maxItems: 2
                  minItems: 2
                description: The [x, z] corners of an area.
                maxItems: 64
              side:
                type: string
                description: About a quarter of the land, on that side.
                enum:
                - north
                - east
                - south
                - west
              width:
                type: number
                description: Metres across a line, slopes included. Left out, to suit the kind.
                maximum: 10000000
                minimum: 0.01
              height:
                type: number
                description: A share of the relief. Left out, 1 for a range and near 0 for a valley or a plain.
                maximum: 1
                minimum: 0
          description: 'Lines and areas that steer the land: a range here, a valley there, the sea on that side.'
          maxItems: 64
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    Grade:
      type: object
      description: 'One steepness, in both of its units: 45° is 100%.'
      required:
      - degrees
      - percent
      properties:
        degrees:
          type: number
          format: double
        percent:
          type: number
          format: double
    GridPatch:
      type: object
      description: Replaces a rectangle of one grid. A grid that is missing starts untouched.
      required:
      - grid
      - row
      - column
      - rows
      properties:
        grid:
          type: string
          description: A JSON Pointer to the grid, such as `/terrain/height`.
        row:
          type: integer
          minimum: 0
        column:
          type: integer
          minimum: 0
        rows:
          type: array
          items:
            type: string
          description: 'In the file''s own form: `.` is untouched, and `.*200` is 200 of them.'
    GroundChannel:
      type: string
      description: What a frame's samples are. Clients ignore channels that they do not know.
      enum:
      - heights
      - materials
      - scatter
      - props
      - waters
      - prop-changes
      - features
      - forest
    GroundView:
      type: object
      description: Part of the ground at one level of detail.
      required:
      - level
      properties:
        level:
          type: integer
          format: int32
          description: Level n keeps every 2ⁿth point, and the last.
          maximum: 16
          minimum: 0
        rect:
          type: array
          items:
            $ref: '#/components/schemas/Spot'
          description: Two opposite corners in metres. Left out, the whole map.
          maxItems: 2
          minItems: 2
        channels:
          type: array
          items:
            $ref: '#/components/schemas/GroundChannel'
          description: What to send of it. Left out, the heights alone.
      additionalProperties: false
    GroupEdit:
      type: object
      description: Put props, regions, paths and features in a group, or hide, rename or dissolve one.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - group
        props:
          type: array
          items:
            type: string
          description: Props, by name.
        regions:
          type: array
          items:
            type: string
          description: Regions, by name.
        paths:
          type: array
          items:
            type: string
          description: Paths, by name.
        features:
          type: array
          items:
            type: string
          description: Features, by name.
        views:
          type: array
          items:
            type: string
          description: Views, by name.
        groups:
          type: array
          items:
            type: string
          description: Groups by name, each with all its members.
        name:
          type: string
          description: 'The group. Left out, a new one: group, then group-2.'
        hidden:
          type: boolean
          description: While it is hidden, its members are as if they were not there.
        newName:
          type: string
          description: Its name from now on.
        ungroup:
          type: boolean
          description: Take the things named out of their groups, or else all of this one's members.
        onBaseMove:
          type: string
          description: What becomes of edited points if a region or a path moves the base under them.
          enum:
          - keep-heights
          - move-with-ground
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    GroupSummary:
      type: object
      description: Things that move as one.
      required:
      - name
      - members
      - hidden
      properties:
        name:
          type: string
        members:
          type: integer
          description: How many things are in it.
          minimum: 0
        hidden:
          type: boolean
    Health:
      type: object
      description: Says that the daemon is up, and whose it is.
      required:
      - ok
      - version
      - pid
      - game
      properties:
        ok:
          type: boolean
        version:
          type: string
        pid:
          type: integer
          format: int32
          minimum: 0
        game:
          type: string
          description: The game's folder, with symbolic links resolved.
        stopping:
          type: boolean
          description: It has been told to stop, and takes no more work.
    Heights:
      allOf:
      - $ref: '#/components/schemas/Source'
      - type: object
        required:
        - origin
        - cell
        - heights
        properties:
          origin:
            $ref: '#/components/schemas/Spot'
            description: The north-west point.
          cell:
            type: number
            format: double
            description: Metres between points.
          heights:
            type: array
            items:
              type: array
              items:
                type: number
                format: double
            description: Rows of metres, north first.
      description: A rectangle of heights, in the form that set-heights takes.
    Hills:
      type: object
      description: Rolling hills, centred on height 0.
      properties:
        amplitude:
          type: number
          format: double
          description: Metres from trough to peak, never exceeded.
          default: 0.0
          maximum: 20000
          minimum: 0
        wavelength:
          type: number
          format: double
          description: Roughly the metres across one hill.
          default: 40.0
          exclusiveMinimum: 0
        detail:
          type: number
          format: double
          description: How much finer relief is mixed in, from 0 to 1.
          default: 0.0
          maximum: 1
          minimum: 0
    HistoryPage:
      allOf:
      - $ref: '#/components/schemas/Warnings'
        description: Set when an earlier history was damaged or missing.
      - type: object
        required:
        - map
        - revision
        - commits
        - next
        properties:
          map:
            type: string
          revision:
            $ref: '#/components/schemas/Revision'
          commits:
            type: array
            items:
              $ref: '#/components/schemas/Commit'
          next:
            oneOf:
            - $ref: '#/components/schemas/Revision'
              description: Give this as `before` for the next page. Null on the last.
            - type: 'null'
      description: Some of a map's commits, newest first.
    HoldingRegion:
      type: object
      description: A region that holds a spot.
      required:
      - name
      properties:
        name:
          type: string
        properties:
          type: object
          additionalProperties: {}
          propertyNames:
            type: string
    HolesEdit:
      type: object
      description: Cut cells out of the ground, as for a cave's mouth. The heights beneath stay.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - holes
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        clear:
          type: boolean
          description: Restore the cells instead.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    HydroEdit:
      type: object
      description: Rain gives the ground branching ridges and valleys. It keeps its outline and about its height.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - hydro
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        valleySize:
          type: number
          description: Metres from one main valley to the next. Left out, about a fifth of the place.
          maximum: 100000
          exclusiveMinimum: 0
        amount:
          type: number
          description: 'How far it goes: 0.1 scores the slopes, and 1 cuts the valleys to their full depth.'
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        hardness:
          type: number
          description: 0 gives gentle slopes and broad floors, and 1 crags and gorges.
          default: 0.5
          maximum: 1
          minimum: 0
        passes:
          type: integer
          description: Thirtieths of the amount. Left out, 1 for each dab and 30 for an area.
          maximum: 100000
          minimum: 1
        seed:
          type: integer
          description: Chooses the pattern.
          default: 0
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    Idle:
      oneOf:
      - type: string
      - type: boolean
      description: The name of the animation that a model's props play, or false for none, as src/models.json gives it.
    ImportAnswer:
      allOf:
      - $ref: '#/components/schemas/EditAnswer'
      - type: object
        required:
        - created
        - size
        - cell
        - file
        properties:
          created:
            type: boolean
            description: Whether the import made the map.
          size:
            $ref: '#/components/schemas/Size'
            description: The map's metres along a side.
          cell:
            type: number
            format: double
          file:
            $ref: '#/components/schemas/ImportedFile'
          preview:
            $ref: '#/components/schemas/Sketch'
            description: 'With dryRun: the ground as it would be.'
      description: What an import did, and what it found in the file.
    ImportFormat:
      type: string
      enum:
      - png
      - jpeg
      - webp
      - r8
      - r16
      - r32
      - exr
      - tiff
      - hgt
      - asc
      - xyz
      - bil
      - bt
      - terragen
      - terrarium
      - terrain-rgb
    ImportedFile:
      type: object
      required:
      - format
      - as
      - width
      - height
      - tiles
      - crop
      - groundSize
      - spacing
      - groundUnit
      - heightUnit
      - heightScale
      - conversions
      - bits
      - inMetres
      - min
      - max
      - byteOrder
      - filled
      - materials
      - storedAs
      properties:
        format:
          $ref: '#/components/schemas/ImportFormat'
        as:
          $ref: '#/components/schemas/Content'
        width:
          type: integer
          description: Of the whole file, or of all the tiles together.
          minimum: 0
        height:
          type: integer
          minimum: 0
        tiles:
          type: integer
          description: How many files were joined.
          minimum: 0
        crop:
          type: array
          items:
            type: integer
            minimum: 0
          description: 'The part that was taken: its first column and row, its width and its height.'
        groundSize:
          type:
          - array
          - 'null'
          items:
            type: number
            format: double
          description: That part's true metres, east and south, if the file says.
        spacing:
          type:
          - array
          - 'null'
          items:
            type: number
            format: double
          description: True metres between its samples, east and south.
        groundUnit:
          type:
          - string
          - 'null'
          description: The unit that its coordinates were read in.
        heightUnit:
          type:
          - string
          - 'null'
          description: The unit that its heights were read in.
        heightScale:
          type: number
          format: double
          description: What size and exaggerate multiplied its heights by.
        conversions:
          type: array
          items:
            $ref: '#/components/schemas/Conversion'
        bits:
          type: integer
          format: int32
          description: Of each sample.
          minimum: 0
        inMetres:
          type: boolean
          description: Whether it holds metres, and so needs no min and max.
        min:
          type:
          - number
          - 'null'
          format: double
          description: The range that its heights were given.
        max:
          type:
          - number
          - 'null'
          format: double
        byteOrder:
          oneOf:
          - $ref: '#/components/schemas/ByteOrder'
            description: A RAW file's.
          - type: 'null'
        filled:
          type: integer
          description: Samples with no data, which were filled from their neighbours.
          minimum: 0
        materials:
          type: array
          items:
            type: string
          description: Those that it paints with. A splat map's are in the order of its channels.
        storedAs:
          type:
          - string
          - 'null'
          description: Its heights' copy, beside the map.
    ImportedMaterial:
      type: object
      required:
      - name
      - textures
      properties:
        name:
          type: string
        textures:
          type: array
          items:
            $ref: '#/components/schemas/ImportedTexture'
    ImportedTexture:
      type: object
      required:
      - source
      - path
      - fields
      - width
      - height
      properties:
        source:
          type: string
          description: The name of the file that it was made from.
        path:
          type: string
          description: Where it is kept, under the game's public folder.
        fields:
          type: array
          items:
            type: string
          description: The fields of the material that name it. A packed map has two.
        width:
          type: integer
          format: int32
          description: As it is kept.
          minimum: 0
        height:
          type: integer
          format: int32
          minimum: 0
    Instance:
      type: object
      description: One scattered tree, bush, rock or tuft.
      required:
      - family
      - kind
      - spot
      - y
      - yaw
      - scale
      properties:
        family:
          $ref: '#/components/schemas/Family'
        kind:
          type: string
        spot:
          $ref: '#/components/schemas/Spot'
          description: 'Exact: it names the instance among its family''s.'
        y:
          type: number
          format: double
          description: 'The height of its foot, in metres: the ground''s, less its kind''s sink.'
        yaw:
          type: number
          format: double
          description: Degrees about the upright.
        pitch:
          type: number
          format: double
          description: Degrees about x, before the yaw. Left out, 0.
        roll:
          type: number
          format: double
          description: Degrees about z, before the pitch. Left out, 0.
        scale:
          type: number
          format: double
    KeepHeightsEdit:
      type: object
      description: After the base moved under the edits, give every edited point back the height that it had.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - keep-heights
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    LakeEdit:
      type: object
      description: Flood the hollow round at. It is refused if it would spill off the map.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - lake
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z] in metres from the origin. x runs east and z south.'
            maxItems: 2
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A spot under the water, [x, z] or a name.
        level:
          type: number
          description: The height of its surface. Left out, just under the brim.
          maximum: 10000
          minimum: -10000
        name:
          type: string
          description: Its name in the map's waters. One in use is replaced.
        clear:
          type: boolean
          description: Drain the lake or river of that name.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    LayerEdit:
      type: object
      description: Manage edit layers, which hold heights and paint apart. An edit writes the one that its layer names.
      required:
      - tool
      - action
      properties:
        tool:
          type: string
          enum:
          - layer
        action:
          type: string
          description: collapse merges it into the layer beneath, and set sets its alphas.
          enum:
          - add
          - remove
          - duplicate
          - move
          - clear
          - collapse
          - rename
          - show
          - hide
          - lock
          - unlock
          - set
        name:
          type: string
          description: The layer.
        newName:
          type: string
          description: For rename and duplicate.
        order:
          type: integer
          description: 'For move and add: its place, 1 being just above the bottom layer.'
          minimum: 1
        heightAlpha:
          type: number
          description: How much of its heights shows.
          maximum: 1
          minimum: -1
        paintAlpha:
          type: number
          description: How much of its paint shows.
          maximum: 1
          minimum: 0
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    LayerList:
      allOf:
      - $ref: '#/components/schemas/Source'
      - type: object
        required:
        - layers
        properties:
          layers:
            type: array
            items:
              $ref: '#/components/schemas/EditLayer'
            description: Lowest first. The first is always `bottom`, whose settings never change.
      description: A map's edit layers.
    LineEdit:
      type: object
      description: 'A line that touches no ground, such as a patrol route. With a model or a kind, it stands copies along itself: a fence, a wall or lamps.'
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - line
        name:
          type: string
          description: Its name among the features. One in use is replaced. Left out, it is named by where it starts.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: Its [x, z] points or names. If the last is the first, it is closed.
          maxItems: 10000
          minItems: 2
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z] in metres from the origin. x runs east and z south.'
            maxItems: 2
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: 'Instead of along: the middle of its ring, [x, z] or a name.'
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        smooth:
          type: boolean
          description: Curve through the points, instead of running straight between them.
        beside:
          type: string
          description: 'Instead of along: the road whose side it follows, wherever that goes.'
        side:
          type: string
          description: 'With beside: which side, facing along the road.'
          default: right
          enum:
          - left
          - right
          - both
        offset:
          type: number
          description: 'With beside: metres out from the road''s edge.'
          default: 0.5
          maximum: 1000
          minimum: -100
        height:
          type: number
          description: Metres above the ground.
          default: 0
          maximum: 10000
          minimum: -10000
        model:
          type: string
          description: One of the game's models, to stand copies of.
        kind:
          type: string
          description: 'Instead: fence, wall, or any other kind of prop.'
        spacing:
          type: number
          description: About how many metres from one copy to the next. Left out, a copy's length.
          maximum: 10000
          minimum: 0.1
        joined:
          type: boolean
          description: Stretch the copies to meet end to end, and tilt them with the slope. Left out, so unless spacing leaves gaps; a fence or a wall always.
        scale:
          type: number
          description: Times each copy's own size.
          default: 1
          maximum: 1000
          minimum: 0.001
        yaw:
          type: number
          description: Degrees to turn each copy. At 0 its x axis runs along the line. Left out, a joined copy's longer side does.
        group:
          type: string
          description: The group that it is in.
        properties:
          type: object
          description: The game's own data.
          additionalProperties: true
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    MakeEditableEdit:
      type: object
      description: Turn one scattered tree, bush or rock into a prop that can be moved.
      required:
      - tool
      - family
      - spot
      properties:
        tool:
          type: string
          enum:
          - make-editable
        family:
          type: string
          description: The instance's family.
          enum:
          - tree
          - bush
          - rock
          - tuft
        spot:
          type: array
          items:
            type: number
          description: The instance's [x, z], as the list of scatter gives it.
          maxItems: 2
          minItems: 2
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    MapEntry:
      type: object
      required:
      - name
      - revision
      - builtIn
      properties:
        name:
          type: string
        revision:
          $ref: '#/components/schemas/Revision'
        size:
          $ref: '#/components/schemas/Size'
          description: Left out while the file has never loaded.
        center:
          $ref: '#/components/schemas/Spot'
          description: The map's middle. Left out while that is the origin.
        cell:
          type: number
          format: double
          description: Metres between points. Left out while the file has never loaded.
        builtIn:
          type: boolean
          description: 'Not one of the game''s maps yet: its first edit writes it into the game.'
        problem:
          $ref: '#/components/schemas/Problem'
          description: What is wrong with the map's file.
        facts:
          $ref: '#/components/schemas/Facts'
          description: Given for a map that has just been added.
    MapList:
      type: object
      description: The game's maps by name, then the built-in ones that it has no file for.
      required:
      - maps
      properties:
        maps:
          type: array
          items:
            $ref: '#/components/schemas/MapEntry'
    MarkKind:
      type: string
      enum:
      - range
      - valley
      - plain
      - sea
    Mask:
      type: object
      description: 'Only the ground where all these conditions hold, such as {"steeperThan": 30, "above": [4, 8]}.'
      properties:
        above:
          oneOf:
          - $ref: '#/components/schemas/SoftNumber'
            description: |-
              Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28],
              and a third number roughens that edge by so much, as [22, 28, 3].
          - type: 'null'
        below:
          oneOf:
          - $ref: '#/components/schemas/SoftNumber'
            description: Lower than this many metres.
          - type: 'null'
        steeperThan:
          oneOf:
          - $ref: '#/components/schemas/SoftSlope'
            description: Degrees.
          - type: 'null'
        flatterThan:
          oneOf:
          - $ref: '#/components/schemas/SoftSlope'
            description: Degrees.
          - type: 'null'
        region:
          type:
          - string
          - 'null'
          description: Where this region's weight is over a half.
        noise:
          oneOf:
          - $ref: '#/components/schemas/Patches'
          - type: 'null'
        deeperThan:
          oneOf:
          - $ref: '#/components/schemas/SoftLength'
            description: Under more than this many metres of water.
          - type: 'null'
        shallowerThan:
          oneOf:
          - $ref: '#/components/schemas/SoftLength'
            description: Under water, by less than this many metres.
          - type: 'null'
        shoreWithin:
          oneOf:
          - $ref: '#/components/schemas/SoftLength'
            description: Dry, and within this many metres of water.
          - type: 'null'
        facing:
          oneOf:
          - $ref: '#/components/schemas/Facing'
          - type: 'null'
        ridge:
          oneOf:
          - $ref: '#/components/schemas/SoftNumber'
            description: More than this many metres above the ground around it.
          - type: 'null'
        hollow:
          oneOf:
          - $ref: '#/components/schemas/SoftNumber'
            description: More than this many metres below the ground around it.
          - type: 'null'
        around:
          type:
          - number
          - 'null'
          format: double
          description: How many metres each way ridge and hollow look. Left out, 8 cells.
          exclusiveMinimum: 0
        flow:
          oneOf:
          - $ref: '#/components/schemas/SoftShare'
            description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
          - type: 'null'
        wetness:
          oneOf:
          - $ref: '#/components/schemas/SoftShare'
            description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
          - type: 'null'
        sediment:
          oneOf:
          - $ref: '#/components/schemas/SoftShare'
            description: Where more than this settles below steeper ground, from 0 to 1.
          - type: 'null'
        near:
          oneOf:
          - $ref: '#/components/schemas/Near'
          - type: 'null'
        feature:
          type:
          - string
          - 'null'
          description: On this road, river, pad or stamp, its banks aside.
        mask:
          type:
          - string
          - 'null'
          description: As far as the mask tool has painted this name.
        not:
          oneOf:
          - $ref: '#/components/schemas/Nested'
            description: Where these conditions do not hold.
          - type: 'null'
        any:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Nested'
          description: Where at least one of these sets of conditions holds.
        edgeScale:
          type:
          - number
          - 'null'
          format: double
          description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
          exclusiveMinimum: 0
        material:
          oneOf:
          - $ref: '#/components/schemas/Names'
            description: Where this, or one of these, is the cell's base material.
          - type: 'null'
    MaskAnswer:
      allOf:
      - $ref: '#/components/schemas/Source'
      - type: object
        required:
        - origin
        - step
        - weights
        - share
        - text
        properties:
          origin:
            $ref: '#/components/schemas/Spot'
            description: The north-west sample.
          step:
            type: number
            format: double
            description: Metres between samples.
          weights:
            type: array
            items:
              type: array
              items:
                type: integer
                format: int32
                minimum: 0
            description: Rows of hundredths, north first.
          share:
            type: number
            format: double
            description: Their mean, from 0 to 1.
          text:
            type: string
            description: That in a sentence, and a small answer drawn in characters.
      description: The weights of some conditions at the centres of evenly spaced cells.
    MaskEdit:
      type: object
      description: 'Paint a named mask, which any rule or where can then ask for as {"mask": name}.'
      required:
      - tool
      - name
      properties:
        tool:
          type: string
          enum:
          - mask
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        name:
          type: string
          description: The mask. A new name makes one.
        value:
          type: number
          description: The weight to move toward, from 0 to 1.
          default: 1
          maximum: 1
          minimum: 0
        clear:
          type: boolean
          description: Move toward 0. A mask that is clear everywhere is gone.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    MaskQuestion:
      type: object
      description: How fully some conditions hold, cell by cell.
      required:
      - where
      properties:
        where:
          $ref: '#/components/schemas/Mask'
          description: The conditions, as in an edit.
        rect:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Spot'
          description: Two opposite [x, z] corners. Left out, the whole map.
          maxItems: 2
          minItems: 2
        samples:
          type:
          - integer
          - 'null'
          description: The most samples along a side.
          default: 32
          maximum: 1024
          minimum: 1
    Material:
      type: object
      description: 'A material with every setting resolved: the built-in''s, then the game''s, then the map''s.'
      required:
      - name
      - from
      - builtIn
      - family
      - swatch
      - tint
      - tintAmount
      - tile
      - bumps
      - sharpness
      - roughness
      - hexTiling
      - rotate
      - wet
      - animate
      - texture
      - cover
      - inUse
      properties:
        name:
          type: string
        from:
          type:
          - string
          - 'null'
          description: The material that it is made from, or null for a built-in.
        builtIn:
          type: string
          description: The built-in whose textures it draws with.
        family:
          type: string
          description: The row that the editor shows it in.
        swatch:
          type: string
          description: 'Its plain colour, tinted, as #rrggbb.'
        tint:
          type: string
        tintAmount:
          type: number
          format: double
        tile:
          type: number
          format: double
        bumps:
          type: number
          format: double
        sharpness:
          type: number
          format: double
        roughness:
          type: number
          format: double
        hexTiling:
          type: boolean
        rotate:
          type: boolean
        wet:
          type: boolean
        animate:
          oneOf:
          - $ref: '#/components/schemas/Animation'
          - type: 'null'
        texture:
          type:
          - string
          - 'null'
          description: A path under the game's public folder.
        normalTexture:
          type: string
        normalConvention:
          $ref: '#/components/schemas/NormalConvention'
          description: Left out, opengl.
        heightTexture:
          type: string
        roughnessTexture:
          type: string
          description: Its green stands in place of `roughness`.
        occlusionTexture:
          type: string
          description: Its red is read.
        cover:
          oneOf:
          - $ref: '#/components/schemas/Cover'
          - type: 'null'
        inUse:
          type: boolean
          description: Whether the map's paint or fields name it. A map uses 16 at most.
    MaterialEdit:
      type: object
      description: Refine a material, make a new one from another, or take one off the map.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - material
        from:
          type: string
          description: The material that a new one is made from.
        tint:
          type: string
          description: 'A colour that multiplies the material''s, as #rrggbb.'
        tintAmount:
          type: number
          description: How much of the tint applies, from 0 to 1.
          maximum: 1
          minimum: 0
        tile:
          type: number
          description: The metres that one repeat of the texture covers.
          maximum: 10000
          exclusiveMinimum: 0
        bumps:
          type: number
          description: The strength of its bumps, from 0 to 2.
          maximum: 2
          minimum: 0
        sharpness:
          type: number
          description: How crisp its seams are, from 4 to 64.
          maximum: 64
          minimum: 4
        hexTiling:
          type: boolean
          description: Break up a repeat that shows.
        rotate:
          type: boolean
          description: Turn the texture a random way in each cell.
        wet:
          type: boolean
          description: Darken and shine it, and play rain ripples on it.
        animate:
          type: object
          description: 'Moves the texture: by scroll, or by frames with frameTime.'
          properties:
            scroll:
              type: array
              items:
                type: number
              description: Repeats a second along x and z.
              maxItems: 2
              minItems: 2
            frames:
              type: integer
              description: How many frames are stacked down the texture.
              maximum: 256
              minimum: 1
            frameTime:
              type: number
              description: Seconds for each frame.
              exclusiveMinimum: 0
        texture:
          type: string
          description: A colour texture of the game's own, by its path under the public folder.
        normalTexture:
          type: string
          description: A normal map, by its path under the public folder.
        normalConvention:
          type: string
          description: Which way the normal map's green points.
          default: opengl
          enum:
          - opengl
          - directx
        heightTexture:
          type: string
          description: A grey height map, which decides what shows at a seam.
        roughnessTexture:
          type: string
          description: 'A roughness map: grey, or the green of a packed one.'
        occlusionTexture:
          type: string
          description: 'An ambient occlusion map: grey, or the red of a packed one.'
        swatch:
          type: string
          description: 'Its plain colour before the tint, as #rrggbb, for pictures and exports that draw no texture.'
        cover:
          type: object
          description: What the material grows. {} is grass with every default.
          properties:
            kind:
              type: string
              enum:
              - grass
            density:
              type: number
              description: How thick it grows, from 0 to 2.
              default: 1
              maximum: 2
              minimum: 0
            height:
              type: number
              description: The tallest blade, in metres.
              default: 0.32
              maximum: 100
              exclusiveMinimum: 0
            colour:
              type: string
              description: 'The blades'' colour as #rrggbb. Left out, the material''s tinted swatch.'
            sway:
              type: boolean
              description: Whether the blades sway in the wind.
              default: true
        name:
          type: string
          description: The material. A new name needs from.
        duplicate:
          type: boolean
          description: Make an independent copy of this one, named as rock-2 is from rock, and refine that instead.
        reset:
          type: boolean
          description: Drop what has been refined, before any fields given here apply.
        remove:
          type: boolean
          description: Take the material off the map.
        replaceWith:
          type: string
          description: 'With remove: the material to stand wherever this one did.'
        game:
          type: boolean
          description: Write materials.json, which all the game's maps share, instead of this map.
        textureSet:
          type: string
          description: 'With game: which textures the built-in materials draw with.'
          enum:
          - stylised
          - photographed
          - flat
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    MaterialList:
      allOf:
      - $ref: '#/components/schemas/Source'
      - type: object
        required:
        - set
        - materials
        properties:
          set:
            $ref: '#/components/schemas/TextureSet'
          materials:
            type: array
            items:
              $ref: '#/components/schemas/Material'
      description: Every material that a map can paint with.
    Model:
      type: object
      description: A model that a prop or a kind of scatter can name.
      required:
      - name
      - path
      - bounds
      properties:
        name:
          type: string
        path:
          type: string
          description: Its file under the game's public folder, with no first slash.
        bounds:
          oneOf:
          - $ref: '#/components/schemas/ModelBounds'
            description: As src/models.json gives them, or else its file. Null if that cannot be read.
          - type: 'null'
        idle:
          $ref: '#/components/schemas/Idle'
        version:
          type: string
          description: Differs once any of its files has changed.
        problem:
          type: string
          description: What is wrong with its files, and the fix.
        triangles:
          type: string
          description: In a build, the file that has its triangles.
    ModelBounds:
      type: object
      description: Two opposite corners of the box round a model, each [x, y, z] in metres.
      required:
      - min
      - max
      properties:
        min:
          type: array
          items:
            type: number
            format: double
          maxItems: 3
          minItems: 3
        max:
          type: array
          items:
            type: number
            format: double
          maxItems: 3
          minItems: 3
    ModelList:
      type: object
      description: The game's models.
      required:
      - models
      properties:
        models:
          type: array
          items:
            $ref: '#/components/schemas/Model'
    MoveWithGroundEdit:
      type: object
      description: After the base moved under the edits, let them rise and fall with it.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - move-with-ground
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    Names:
      anyOf:
      - type: string
      - type: array
        items:
          type: string
        maxItems: 256
    Near:
      type: object
      description: Close to a feature or a path.
      required:
      - within
      properties:
        feature:
          type:
          - string
          - 'null'
        path:
          type:
          - string
          - 'null'
        within:
          $ref: '#/components/schemas/SoftLength'
          description: Metres from its edge.
    Nested:
      type: object
      additionalProperties: true
    NewMap:
      type: object
      description: 'A new map: a copy of another, or fresh ground.'
      required:
      - name
      properties:
        name:
          type: string
          description: The map's name. Its file is src/maps/<name>.json.
        from:
          type:
          - string
          - 'null'
          description: 'A map to copy, edits included: one of the game''s, or the built-in meadow or grid.'
        size:
          oneOf:
          - $ref: '#/components/schemas/Size'
            description: 'Metres along a side, or width and depth: whole numbers of cells, 65,536 at most.'
          - type: 'null'
          default: 256
        center:
          oneOf:
          - $ref: '#/components/schemas/Spot'
            description: The [x, z] of the map's middle. Left out, the origin.
          - type: 'null'
        cell:
          type:
          - number
          - 'null'
          format: double
          description: Metres between points.
          default: 1
          minimum: 0.01
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: Chooses the shape of the land.
          default: 1
        hills:
          oneOf:
          - $ref: '#/components/schemas/Hills'
            description: Rolling hills. Left out, the ground is flat.
          - type: 'null'
        style:
          oneOf:
          - $ref: '#/components/schemas/Style'
            description: A recipe instead of hills, with materials and scatter to suit it.
          - type: 'null'
        relief:
          type:
          - number
          - 'null'
          format: double
          description: The recipe's metres from lowest to highest. Left out, to suit the size.
          maximum: 10000
          minimum: 0
        clearing:
          oneOf:
          - $ref: '#/components/schemas/Clearing'
            description: The recipe's level disc. Left out, one on low ground.
          - type: 'null'
        sketch:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/SketchMark'
          description: 'Lines and areas that steer the recipe: a range here, a valley there, the sea on that side.'
          maxItems: 64
        rim:
          type:
          - number
          - 'null'
          format: double
          description: The width in metres of a band along the edge that rises, to close the map in.
          default: 0
          minimum: 0
        sea:
          type:
          - number
          - 'null'
          format: double
          description: The height of the sea in metres. Left out, it lies 1 m below the lowest ground, or 20 m with a style.
        dryRun:
          type: boolean
          description: Say what the map would cost, and add nothing.
      additionalProperties: false
    NewRequest:
      type: object
      description: Sends a request.
      required:
      - words
      - map
      - at
      properties:
        words:
          type: string
          description: What you want.
          maxLength: 4000
          minLength: 1
        map:
          type: string
        at:
          $ref: '#/components/schemas/Spot'
          description: The spot that it is about, [x, z] in metres from the origin.
        header:
          type:
          - string
          - 'null'
          description: What is there, in a line. Left out, the daemon says.
          maxLength: 300
        prop:
          type:
          - string
          - 'null'
          description: The prop that it is about.
        draft:
          type:
          - string
          - 'null'
          description: Your draft. If it holds unsaved work, the agent reads and edits that.
        picture:
          type:
          - string
          - 'null'
          description: A PNG or a JPEG of up to 4 MiB, in base64.
        actor:
          type:
          - string
          - 'null'
          description: Who asks.
    NoiseEdit:
      type: object
      description: Add bumps, once. They are fixed to the map, so strokes meet without a seam.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - noise
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        amplitude:
          type: number
          description: The most that a point moves, in metres.
          default: 1
          maximum: 10000
          minimum: 0
        scale:
          type: number
          description: Roughly the metres across one bump.
          default: 16
          maximum: 100000
          exclusiveMinimum: 0
        octaves:
          type: integer
          description: Layers of ever finer detail.
          default: 4
          maximum: 12
          minimum: 1
        ridged:
          type: boolean
          description: Sharp crests instead of round bumps.
        seed:
          type: integer
          description: Chooses the pattern.
          default: 0
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    NormalConvention:
      type: string
      description: A normal map's green points up the image in opengl, and down it in directx.
      enum:
      - opengl
      - directx
    Notice:
      type: object
      description: Something to know about a request that succeeded.
      required:
      - code
      - message
      properties:
        code:
          $ref: '#/components/schemas/NoticeCode'
        message:
          type: string
          description: The same sentence as in `warnings`.
        at:
          $ref: '#/components/schemas/Spot'
          description: Where on the map.
        count:
          type: integer
          description: How many samples, props, spots or rules.
          minimum: 0
        metres:
          type: number
          format: double
          description: The height, length or level that the message gives.
        names:
          type: array
          items:
            type: string
          description: The layers, materials, waters, drafts, maps or files that it is about.
        actor:
          type: string
          description: Whose work it is about.
        remedy:
          $ref: '#/components/schemas/Remedy'
          description: The way out as data, where `message` words it in the API's terms.
    NoticeCode:
      type: string
      description: What a notice is about. A code keeps its meaning; later versions add more.
      enum:
      - last-loaded
      - base-moved
      - grid-mismatch
      - shared-file-invalid
      - history-lost
      - unsaved-work
      - dry-run
      - no-picture
      - missing-texture
      - broken-model
      - not-synced
      - save-replaced
      - region-files
      - requirement-failed
      - overwrote
      - kept-later-work
      - restored-undone-work
      - restored-materials
      - stacked-heights
      - draft-cropped
      - shows-draft
      - joined-draft
      - went-to-file
      - not-listed
      - no-point-moved
      - no-cell-covered
      - nothing-grows
      - locked-kept
      - layer-faded
      - paint-hidden
      - under-sea
      - river-too-narrow
      - river-climbs
      - road-under-water
      - sheer-banks
      - road-too-steep
      - feature-holds
      - baked-together
      - bridge-lost
      - dropped-spots
      - cropped
      - props-off-map
      - features-off-map
      - water-off-map
      - water-drains
      - detail-lost
      - engine-limit
      - rim-moved
      - rim-kept
      - sea-kept
      - edits-shifted
      - dropped-edits
      - features-remain
      - scatter-edits-remain
      - sea-remains
      - sea-moved
      - replaced-rules
      - replaced-heightmap
      - seed-unused
      - height-assumed
      - unit-assumed
      - spacing-assumed
      - reduced
      - unit-range-heights
      - terraced
      - brightness-as-height
      - very-steep
      - hills-remain
      - stretched
      - voids-filled
      - materials-guessed
      - colours-matched
      - holes-left-out
      - normals-assumed
      - textures-hidden
      - other
    OnBaseMove:
      type: string
      enum:
      - keep-heights
      - move-with-ground
    Overlap:
      allOf:
      - $ref: '#/components/schemas/Footprint'
      - type: object
        required:
        - actor
        - revision
        properties:
          actor:
            type: string
          revision:
            oneOf:
            - $ref: '#/components/schemas/Revision'
              description: That actor's latest commit there. Null where only the values tell, as after a change by git.
            - type: 'null'
      description: Where someone else wrote the same samples or entries.
    PadEdit:
      type: object
      description: Level a rect, a polygon or the disc at a spot, with banks. It stays editable, and is cleared of trees and rocks.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - pad
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        name:
          type: string
          description: Its name among the features. One in use is replaced. Left out, it is named by where it is.
        level:
          type: number
          description: Its height. Left out, the one that balances cut and fill, whatever the ground becomes.
          maximum: 10000
          minimum: -10000
        bankSlope:
          type: number
          description: The slope of its banks, in degrees. With fade, they steepen to end within that.
          default: 34
          maximum: 89
          minimum: 5
        bankMaterial:
          type: string
          description: The material of its banks. Left out, the ground's own.
        material:
          type: string
          description: Its surface. Left out, the ground's own.
        group:
          type: string
          description: The group that it is in.
        properties:
          type: object
          description: The game's own data.
          additionalProperties: true
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    PaintEdit:
      type: object
      description: Paint a material. At less than full strength or weight it mixes with what is there.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - paint
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        material:
          type: string
          description: The material to lay, such as grass, dirt, sand, rock, stone or snow.
        clear:
          type: boolean
          description: Take the paint off, handing the cells back to the map's rules.
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    PairRoute:
      type: object
      description: One pair's walk in brief.
      required:
      - from
      - to
      - reachable
      - length
      properties:
        from:
          $ref: '#/components/schemas/Site'
        to:
          $ref: '#/components/schemas/Site'
        reachable:
          type: boolean
        length:
          type:
          - number
          - 'null'
          format: double
          description: Metres over the ground. Null if there is no walk.
        steepest:
          $ref: '#/components/schemas/Grade'
    PairSight:
      type: object
      description: One pair's line of sight in brief.
      required:
      - from
      - to
      - visible
      - distance
      properties:
        from:
          $ref: '#/components/schemas/Site'
        to:
          $ref: '#/components/schemas/Site'
        visible:
          type: boolean
        distance:
          type: number
          format: double
        blocker:
          $ref: '#/components/schemas/Blocker'
    PassageAnswer:
      allOf:
      - $ref: '#/components/schemas/Source'
      - type: object
        required:
        - reachable
        - width
        - at
        - text
        properties:
          reachable:
            type: boolean
          width:
            type: number
            format: double
            description: Metres, in whole cells and 64 of them at most. 0 if there is no way.
          at:
            oneOf:
            - $ref: '#/components/schemas/Spot'
              description: Where it is narrowest. Null if there is no way, or if it is 64 cells wide throughout.
            - type: 'null'
          text:
            type: string
            description: The same in sentences.
      description: The narrowest point of the widest way.
    PassageQuestion:
      type: object
      description: How wide a character can walk from one spot to another, and where is the way narrowest?
      required:
      - from
      - to
      properties:
        from:
          $ref: '#/components/schemas/Site'
          description: The start, [x, z] or a name.
        to:
          $ref: '#/components/schemas/Site'
          description: The goal, [x, z] or a name.
        maxSlope:
          type:
          - number
          - 'null'
          format: double
          description: The steepest ground that can be walked, in degrees.
          default: 45
          maximum: 90
          minimum: 0
        wade:
          type:
          - number
          - 'null'
          format: double
          description: Metres of water that can be waded.
          default: 0.5
          minimum: 0
        draught:
          type:
          - number
          - 'null'
          format: double
          description: Sail instead, in water at least this many metres deep.
          maximum: 10000
          exclusiveMinimum: 0
        avoid:
          type: array
          items:
            $ref: '#/components/schemas/Avoided'
          description: 'Ground to keep off: discs as x,z,radius and rectangles as x,z,x,z.'
          maxItems: 1000
    PasteEdit:
      type: object
      description: Add entries that were copied from any map's fields. A name that is in use gets a number.
      required:
      - tool
      - entries
      properties:
        tool:
          type: string
          enum:
          - paste
        entries:
          type: object
          description: Any of props, regions, paths, features and views, each by name as a map's file has them.
          additionalProperties: true
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z] in metres from the origin. x runs east and z south.'
            maxItems: 2
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: Where to put their middle, [x, z] or a name.
        move:
          type: array
          items:
            type: number
          description: Metres to move them instead, as [east, south].
          maxItems: 2
          minItems: 2
        onBaseMove:
          type: string
          description: What becomes of edited points if a region or a path moves the base under them.
          enum:
          - keep-heights
          - move-with-ground
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    PatchOp:
      oneOf:
      - type: object
        required:
        - path
        - value
        - op
        properties:
          path:
            type: string
          value: {}
          op:
            type: string
            enum:
            - add
      - type: object
        required:
        - path
        - value
        - op
        properties:
          path:
            type: string
          value: {}
          op:
            type: string
            enum:
            - replace
      - type: object
        required:
        - path
        - op
        properties:
          path:
            type: string
          op:
            type: string
            enum:
            - remove
      description: One step of a JSON Patch (RFC 6902).
    Patches:
      type: object
      description: 'Random patches: where the map''s noise is over a threshold.'
      required:
      - scale
      properties:
        scale:
          type: number
          format: double
          description: Roughly the metres across one patch.
          exclusiveMinimum: 0
        above:
          $ref: '#/components/schemas/SoftNoise'
          description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
    PathEdit:
      type: object
      description: Make, reshape, rename or remove a path, which is levelled and surfaced. For a route that touches no ground, use line.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - path
        name:
          type: string
          description: Which one. Left out, a new one is numbered.
        set:
          type: object
          description: Its points and halfWidth, and any of fade, surface, group and properties. Null takes a key out.
          additionalProperties: true
        newName:
          type: string
          description: Its name from now on.
        remove:
          type: boolean
          description: Take it away.
        onBaseMove:
          type: string
          description: What becomes of edited points if it moves the base under them.
          enum:
          - keep-heights
          - move-with-ground
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    Peer:
      allOf:
      - $ref: '#/components/schemas/Cursor'
      - type: object
        required:
        - id
        - actor
        - draft
        properties:
          id:
            type: integer
            format: int64
            description: Tells two sockets of one actor apart.
            minimum: 0
          actor:
            type: string
          draft:
            type:
            - string
            - 'null'
            description: The draft that it has open, or null.
      description: One open socket.
    Picture:
      type: object
      description: A picture, with the words that go with it.
      required:
      - caption
      - width
      - height
      - png
      properties:
        caption:
          type: string
          description: What it shows, where, and the legend's numbers.
        width:
          type: integer
          format: int32
          description: Pixels.
          minimum: 0
        height:
          type: integer
          format: int32
          description: Pixels.
          minimum: 0
        plot:
          $ref: '#/components/schemas/Plot'
          description: Left out in perspective.
        png:
          type: string
          description: The PNG file, in base64.
    PictureAnswer:
      allOf:
      - $ref: '#/components/schemas/Source'
      - $ref: '#/components/schemas/Picture'
      description: A picture of a map.
    PictureRequest:
      type: object
      description: A picture from above, or in perspective if it has a view, an eye or a target.
      properties:
        mode:
          oneOf:
          - type: string
            enum:
            - ground
            - height
            - slope
            - walkable
            - changes
          - type: 'null'
          description: What the colours show. Left out, the ground as it looks.
        rect:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: number
              format: double
          description: Two opposite corners to show from above. Left out, the whole map.
          maxItems: 2
          minItems: 2
        size:
          type:
          - integer
          - 'null'
          format: int32
          description: Pixels along the longer side. A sheet has 1536.
          default: 1024
          maximum: 2048
          minimum: 256
        since:
          type:
          - integer
          - 'null'
          format: int64
          description: Show what changed since this revision. Left out, changes shows the last commit, or the draft.
          minimum: 0
        maxSlope:
          type:
          - number
          - 'null'
          format: double
          description: 'For walkable: the steepest ground, in degrees.'
          default: 45
          maximum: 90
          minimum: 0
        wade:
          type:
          - number
          - 'null'
          format: double
          description: 'For walkable: the deepest water, in metres.'
          default: 0.5
          minimum: 0
        view:
          type:
          - string
          - 'null'
          description: Look from one of the map's saved views.
        eye:
          oneOf:
          - $ref: '#/components/schemas/CameraSite'
            description: Look from [x, z] or a name, standing on the ground, or from [x, y, z].
          - type: 'null'
        target:
          oneOf:
          - $ref: '#/components/schemas/CameraSite'
            description: Look at [x, z] or a name on the ground, or at [x, y, z].
          - type: 'null'
        fov:
          type:
          - number
          - 'null'
          format: double
          description: Degrees from top to bottom, in perspective.
          default: 50
          maximum: 150
          minimum: 1
        marks:
          type: array
          items:
            $ref: '#/components/schemas/Site'
          description: Spots or names to mark, numbered from 1.
          maxItems: 100
        seenFrom:
          oneOf:
          - $ref: '#/components/schemas/Site'
            description: 'From above: darken the ground on which a character cannot be seen from this [x, z] or name.'
          - type: 'null'
        sheet:
          type: boolean
          description: 'Six views on one sheet: the ground, its heights and its footing from above, and three in perspective.'
        line:
          type: array
          items:
            type: array
            items:
              type: number
              format: double
          description: Spots to join with a line, such as a route.
          maxItems: 10000
        labels:
          type:
          - boolean
          - 'null'
          description: Whether regions, paths, waters and props are named.
          default: true
    PlaceEdit:
      type: object
      description: Place, replace or take out props.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - place
        props:
          type: array
          items:
            type: object
            description: A prop to place.
            properties:
              model:
                type: string
                description: One of the game's models.
              kind:
                type: string
                description: A kind of scatter, such as treeRound, or box, sphere, cylinder, cone or ramp (1 m each way), house (8 × 6 m), tower (5 m wide, 12 high), fence, wall or marker.
              position:
                anyOf:
                - type: array
                  items:
                    type: number
                  maxItems: 3
                  minItems: 2
                - type: string
                  description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
                description: '[x, z] stands on the ground and follows it; [x, y, z] is fixed.'
              at:
                anyOf:
                - type: array
                  items:
                    type: number
                  maxItems: 3
                  minItems: 2
                - type: string
                  description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
                description: Read as position.
              yaw:
                type: number
                description: Degrees about the upright.
                default: 0
              pitch:
                type: number
                description: Degrees about its own x axis, after yaw.
                default: 0
              roll:
                type: number
                description: Degrees about its own z axis, after pitch.
                default: 0
              scale:
                anyOf:
                - type: number
                  exclusiveMinimum: 0
                - type: array
                  items:
                    type: number
                    exclusiveMinimum: 0
                  maxItems: 3
                  minItems: 3
                description: 'Times its own size: one number, or [x, y, z].'
                default: 1
              align:
                type: boolean
                description: Lean with the ground under it, whatever that becomes.
              pad:
                anyOf:
                - type: object
                  properties:
                    size:
                      anyOf:
                      - type: number
                        exclusiveMinimum: 0
                      - type: array
                        items:
                          type: number
                          exclusiveMinimum: 0
                        maxItems: 2
                        minItems: 2
                      description: Metres along a side, or [width, depth]. Left out, the prop's footprint.
                    fade:
                      type: number
                      description: Metres within which its banks end. Left out, they slope at 34°.
                      maximum: 1024
                      minimum: 0
                    material:
                      type: string
                      description: Its surface. Left out, the ground's own.
                - type: boolean
                description: 'Level the ground and clear the scatter under it: true, or the pad''s settings.'
              group:
                type: string
                description: The group that it is in.
              properties:
                type: object
                description: The game's own data.
                additionalProperties: true
              name:
                type: string
                description: Left out, its model's or kind's, then villager-2 and on.
              newName:
                type: string
                description: A standing prop's name from now on.
          description: The props to place. One that gives the name of a standing prop replaces it, or with no model or kind changes it.
          maxItems: 10000
        remove:
          type: array
          items:
            type: string
          description: The names of props to take out.
          maxItems: 10000
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    PlaceStats:
      type: object
      description: One place in brief.
      required:
      - place
      - area
      - lowest
      - highest
      - meanHeight
      - steepest
      - walkable
      - wet
      properties:
        place:
          $ref: '#/components/schemas/Site'
        area:
          type: number
          format: double
          description: Square metres.
        lowest:
          $ref: '#/components/schemas/Extreme'
        highest:
          $ref: '#/components/schemas/Extreme'
        meanHeight:
          type: number
          format: double
        steepest:
          $ref: '#/components/schemas/Extreme'
          description: Degrees.
        walkable:
          type: number
          format: double
        wet:
          type: number
          format: double
    PlayAnswer:
      type: object
      required:
      - map
      - at
      - editor
      - page
      properties:
        map:
          type: string
        at:
          $ref: '#/components/schemas/Spot'
        editor:
          type:
          - string
          - 'null'
          description: Whose editor was told, or null if none is open.
        page:
          type: string
          description: The path and query of a page that plays there.
    PlayRequest:
      type: object
      required:
      - at
      properties:
        at:
          $ref: '#/components/schemas/Spot'
          description: Where the character stands, [x, z] in metres from the origin.
        map:
          type:
          - string
          - 'null'
          description: Left out, the map that the editor has open, or else the game's first.
    Plot:
      type: object
      description: Where the ground lies in a picture from above.
      required:
      - rect
      - pixels
      properties:
        rect:
          type: array
          items:
            $ref: '#/components/schemas/Spot'
          description: The north-west and south-east corners of the ground shown.
          maxItems: 2
          minItems: 2
        pixels:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: Its left, top, right and bottom edges, in pixels.
          maxItems: 4
          minItems: 4
    PointsAnswer:
      allOf:
      - $ref: '#/components/schemas/Warnings'
        description: Set while the file is broken or missing, and this is the map as it last loaded.
      - type: object
        required:
        - map
        - revision
        - points
        properties:
          map:
            type: string
          revision:
            $ref: '#/components/schemas/Revision'
          points:
            type: array
            items:
              $ref: '#/components/schemas/Sample'
            description: In the order asked.
      description: The answer to a query of several spots.
    PointsQuery:
      type: object
      description: Spots to read the ground at.
      required:
      - points
      properties:
        points:
          type: array
          items:
            $ref: '#/components/schemas/Site'
          description: Spots to read, each [x, z] in metres or a name.
          maxItems: 10000
      additionalProperties: false
    Presence:
      type: object
      required:
      - map
      - peers
      properties:
        map:
          type: string
        peers:
          type: array
          items:
            $ref: '#/components/schemas/Peer'
          description: In the order that they connected.
    Preset:
      type: string
      enum:
      - unity
      - unreal
      - godot
    Problem:
      allOf:
      - $ref: '#/components/schemas/ProblemFault'
      - type: object
        required:
        - type
        - title
        - status
        - code
        - detail
        properties:
          type:
            type: string
            description: Names the kind of problem, as a URI reference.
          title:
            type: string
          status:
            type: integer
            format: int32
            description: The HTTP status.
            minimum: 0
          code:
            $ref: '#/components/schemas/Code'
          detail:
            type: string
            description: The cause and the fix.
          revision:
            $ref: '#/components/schemas/Revision'
            description: With `stale-revision`, the map's current revision.
          overlaps:
            type: array
            items:
              $ref: '#/components/schemas/Overlap'
            description: With `overlap`, who wrote where.
          remedy:
            $ref: '#/components/schemas/Remedy'
            description: The way out as data, where `detail` words it in the API's terms.
      description: A refusal. Nothing was changed.
    ProblemFault:
      type: object
      description: What in a request was at fault.
      properties:
        parameter:
          type: string
          description: The field that was refused, such as `size` or `clearing.radius`.
        within:
          type: string
          description: |-
            The part of the request, such as `props[0]` or a file's name. `detail` and the remedy's `cause` begin with
            it and a colon.
        sizes:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int64
              minimum: 0
          description: With `needs-size`, each [width, height] that the file could have, squarest first.
    ProfileAnswer:
      allOf:
      - $ref: '#/components/schemas/Source'
      - type: object
        required:
        - distance
        - length
        - lowest
        - highest
        - climb
        - wet
        - samples
        - text
        properties:
          distance:
            type: number
            format: double
            description: Metres, as seen from above.
          length:
            type: number
            format: double
            description: Metres over the ground.
          lowest:
            $ref: '#/components/schemas/Extreme'
          highest:
            $ref: '#/components/schemas/Extreme'
          climb:
            $ref: '#/components/schemas/Climb'
          wet:
            type: array
            items:
              $ref: '#/components/schemas/Stretch'
            description: The stretches under water.
          samples:
            type: array
            items:
              $ref: '#/components/schemas/ProfileSample'
          text:
            type: string
            description: The same in sentences.
      description: The ground along a line. All but the samples is measured a cell at a time.
    ProfileQuestion:
      type: object
      description: The heights, grades and water along a line.
      properties:
        along:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Site'
          description: A line through these [x, z] points or names.
          maxItems: 10000
          minItems: 2
        curve:
          type: boolean
          description: Curve through along, as a road or a river does.
        path:
          type:
          - string
          - 'null'
          description: One of the map's roads, rivers or paths, instead of along.
        count:
          type:
          - integer
          - 'null'
          description: How many evenly spaced samples to list.
          default: 21
          maximum: 10000
          minimum: 2
    ProfileSample:
      type: object
      required:
      - at
      - distance
      - height
      - grade
      - depth
      properties:
        at:
          $ref: '#/components/schemas/Spot'
        distance:
          type: number
          format: double
          description: Metres from the start, as seen from above.
        height:
          type: number
          format: double
        grade:
          $ref: '#/components/schemas/Grade'
          description: From the last sample to this one. Downhill is negative, and the first is 0.
        depth:
          type: number
          format: double
          description: Metres of water over it.
    PropList:
      allOf:
      - $ref: '#/components/schemas/Source'
      - type: object
        required:
        - props
        - models
        - kinds
        properties:
          props:
            type: array
            items:
              $ref: '#/components/schemas/StandingProp'
          models:
            type: array
            items:
              type: string
            description: The game's models.
          kinds:
            type: array
            items:
              type: string
            description: The kinds of scatter and the shapes.
      description: A map's props, and what else could be placed.
    PropPad:
      anyOf:
      - type: object
        properties:
          size:
            anyOf:
            - type: number
              exclusiveMinimum: 0
            - type: array
              items:
                type: number
                exclusiveMinimum: 0
              maxItems: 2
              minItems: 2
            description: Metres along a side, or [width, depth]. Left out, the prop's footprint.
          fade:
            type: number
            description: Metres within which its banks end. Left out, they slope at 34°.
            maximum: 1024
            minimum: 0
          material:
            type: string
            description: Its surface. Left out, the ground's own.
      - type: boolean
      description: 'Level the ground and clear the scatter under it: true, or the pad''s settings.'
    PropScale:
      anyOf:
      - type: number
        exclusiveMinimum: 0
      - type: array
        items:
          type: number
          exclusiveMinimum: 0
        maxItems: 3
        minItems: 3
      description: 'Times its own size: one number, or [x, y, z].'
    PropertiesEdit:
      type: object
      description: Set the game's own data on props, regions, paths, features or the map.
      required:
      - tool
      - set
      properties:
        tool:
          type: string
          enum:
          - properties
        props:
          type: array
          items:
            type: string
          description: Props, by name.
        regions:
          type: array
          items:
            type: string
          description: Regions, by name.
        paths:
          type: array
          items:
            type: string
          description: Paths, by name.
        features:
          type: array
          items:
            type: string
          description: Features, by name.
        views:
          type: array
          items:
            type: string
          description: Views, by name.
        groups:
          type: array
          items:
            type: string
          description: Groups by name, each with all its members.
        ofMap:
          type: boolean
          description: Set the map's own.
        set:
          type: object
          description: 'The keys to write, each whole, such as {"type": "spawn", "team": "red"}. Null takes one out.'
          additionalProperties: true
        replace:
          type: boolean
          description: Take out all other keys.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    PropertyField:
      type: object
      description: One key of a declared type.
      required:
      - type
      properties:
        type:
          $ref: '#/components/schemas/FieldKind'
        choices:
          type: array
          items:
            type: string
          description: What a choice may be.
        min:
          type: number
          format: double
        max:
          type: number
          format: double
        default:
          description: An edit writes this where the key is missing.
        required:
          type: boolean
        description:
          type: string
      additionalProperties: false
    PropertyType:
      type: object
      description: What the properties hold when their `type` names this.
      required:
      - fields
      properties:
        description:
          type: string
        fields:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/PropertyField'
          propertyNames:
            type: string
      additionalProperties: false
    PropertyTypeList:
      type: object
      description: The types that src/property-types.json declares.
      required:
      - types
      - typescript
      properties:
        types:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/PropertyType'
          propertyNames:
            type: string
        typescript:
          type: string
          description: The same as a TypeScript file.
    QueryAnswer:
      allOf:
      - $ref: '#/components/schemas/Sample'
      - $ref: '#/components/schemas/Warnings'
        description: Set while the file is broken or missing, and this is the map as it last loaded.
      - type: object
        required:
        - map
        - revision
        properties:
          map:
            type: string
          revision:
            $ref: '#/components/schemas/Revision'
      description: The answer to a query of one spot.
    RampEdit:
      type: object
      description: An even grade from the first point of along to its last, level across, with square ends.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - ramp
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        from:
          type: number
          description: The height at its start. Left out, the ground's.
          maximum: 10000
          minimum: -10000
        to:
          type: number
          description: The height at its end. Left out, the ground's.
          maximum: 10000
          minimum: -10000
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    RegenerateEdit:
      type: object
      description: Drop the height and paint edits of every layer, or of the one that layer names, leaving the map's recipe.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - regenerate
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    RegionEdit:
      type: object
      description: 'Make, reshape, rename or remove a region: a circle or a polygon, such as a trigger or a camp.'
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - region
        name:
          type: string
          description: Which one. Left out, a new one is numbered.
        set:
          type: object
          description: Its center and radius or its polygon, and any of fade, hills, material, scatter, group and properties. Null takes a key out.
          additionalProperties: true
        newName:
          type: string
          description: Its name from now on.
        remove:
          type: boolean
          description: Take it away.
        onBaseMove:
          type: string
          description: What becomes of edited points if its hills move the base under them.
          enum:
          - keep-heights
          - move-with-ground
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    Remedy:
      type: object
      description: What would get past a problem, or answer a notice.
      required:
      - cause
      - action
      properties:
        cause:
          type: string
          description: The problem's `detail`, or the notice's `message`, without its advice.
        action:
          $ref: '#/components/schemas/RemedyAction'
        name:
          type: string
          description: The layer, map or parameter that the action is about.
    RemedyAction:
      type: string
      description: Later versions add more.
      enum:
      - set-parameter
      - unlock-layer
      - show-layer
      - add-layer
      - remove-material
      - resample
      - settle-base
      - set-sea
      - reset-ground
      - read-history
      - list-scatter
      - build
      - add-map
      - copy-map
      - restore-map
      - other
    RemoveEdit:
      type: object
      description: Take away props, regions, paths, features, views and whole groups.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - remove
        props:
          type: array
          items:
            type: string
          description: Props, by name.
        regions:
          type: array
          items:
            type: string
          description: Regions, by name.
        paths:
          type: array
          items:
            type: string
          description: Paths, by name.
        features:
          type: array
          items:
            type: string
          description: Features, by name.
        views:
          type: array
          items:
            type: string
          description: Views, by name.
        groups:
          type: array
          items:
            type: string
          description: Groups by name, each with all its members.
        onBaseMove:
          type: string
          description: What becomes of edited points if a region or a path moves the base under them.
          enum:
          - keep-heights
          - move-with-ground
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    Rename:
      type: object
      description: A map's new name.
      required:
      - name
      properties:
        name:
          type: string
      additionalProperties: false
    RequestEdit:
      type: object
      description: One edit that was made for a request.
      required:
      - actor
      - summary
      - revision
      - undone
      properties:
        actor:
          type: string
        summary:
          type: string
        revision:
          oneOf:
          - $ref: '#/components/schemas/Revision'
            description: Its commit, or null if it went into the draft.
          - type: 'null'
        undone:
          type: boolean
          description: The map, with the request's draft, does not hold it.
        withdrawn:
          type: boolean
          description: The agent took it back itself, so a redo of the request leaves it out.
    RequestList:
      type: object
      required:
      - requests
      - agents
      properties:
        requests:
          type: array
          items:
            $ref: '#/components/schemas/AgentRequest'
          description: Oldest first.
        agents:
          type: array
          items:
            $ref: '#/components/schemas/Agent'
    RequestState:
      type: string
      enum:
      - waiting
      - taken
      - answered
      - declined
      - cancelled
    RequestUndone:
      type: object
      required:
      - map
      - revision
      - spared
      - text
      properties:
        map:
          type: string
        revision:
          $ref: '#/components/schemas/Revision'
          description: The map's revision afterwards.
        spared:
          oneOf:
          - $ref: '#/components/schemas/Footprint'
            description: What was left as it is, since it had been worked over, or null.
          - type: 'null'
        text:
          type: string
          description: The same in a sentence.
    Requirement:
      type: object
      description: One question, and what its answer must be. With many pairs or places, that holds for each.
      properties:
        route:
          oneOf:
          - $ref: '#/components/schemas/RouteQuestion'
          - type: 'null'
        sight:
          oneOf:
          - $ref: '#/components/schemas/SightQuestion'
          - type: 'null'
        profile:
          oneOf:
          - $ref: '#/components/schemas/ProfileQuestion'
          - type: 'null'
        stats:
          oneOf:
          - $ref: '#/components/schemas/StatsQuestion'
          - type: 'null'
        find:
          oneOf:
          - $ref: '#/components/schemas/FindQuestion'
          - type: 'null'
        viewshed:
          oneOf:
          - $ref: '#/components/schemas/ViewshedQuestion'
          - type: 'null'
        passage:
          oneOf:
          - $ref: '#/components/schemas/PassageQuestion'
          - type: 'null'
        entrances:
          oneOf:
          - $ref: '#/components/schemas/EntrancesQuestion'
          - type: 'null'
        reachable:
          type:
          - boolean
          - 'null'
          description: 'For route and passage: whether there is a walk.'
          default: true
        visible:
          type:
          - boolean
          - 'null'
          description: 'For sight: whether the target is seen.'
          default: true
        length:
          oneOf:
          - $ref: '#/components/schemas/Bounds'
            description: 'For route and profile: metres over the ground.'
          - type: 'null'
        grade:
          oneOf:
          - $ref: '#/components/schemas/Bounds'
            description: 'For route and profile: the steepest grade along the way, in percent.'
          - type: 'null'
        spread:
          oneOf:
          - $ref: '#/components/schemas/Bounds'
            description: 'For route with many pairs: metres between the longest walk and the shortest.'
          - type: 'null'
        relief:
          oneOf:
          - $ref: '#/components/schemas/Bounds'
            description: 'For stats: metres from the lowest point to the highest.'
          - type: 'null'
        height:
          oneOf:
          - $ref: '#/components/schemas/Bounds'
            description: 'For stats: the height of every point.'
          - type: 'null'
        slope:
          oneOf:
          - $ref: '#/components/schemas/Bounds'
            description: 'For stats: the steepest slope, in degrees.'
          - type: 'null'
        walkable:
          oneOf:
          - $ref: '#/components/schemas/Bounds'
            description: 'For stats: the share that can be stood on, from 0 to 1.'
          - type: 'null'
        wet:
          oneOf:
          - $ref: '#/components/schemas/Bounds'
            description: 'For stats: the share under water, from 0 to 1.'
          - type: 'null'
        area:
          oneOf:
          - $ref: '#/components/schemas/Bounds'
            description: 'For stats: square metres.'
          - type: 'null'
        count:
          oneOf:
          - $ref: '#/components/schemas/Count'
            description: 'For entrances and find: how many there are.'
          - type: 'null'
        share:
          oneOf:
          - $ref: '#/components/schemas/Bounds'
            description: 'For viewshed: the share in sight, from 0 to 1.'
          - type: 'null'
        width:
          oneOf:
          - $ref: '#/components/schemas/Bounds'
            description: 'For passage and entrances: metres across each at its narrowest.'
          - type: 'null'
        note:
          type:
          - string
          - 'null'
          description: Why the level needs it.
    RequirementEdit:
      type: object
      description: 'Make, change, rename or remove a requirement: a question that the level must keep answering one way.'
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - requirement
        name:
          type: string
          description: Which one. Left out, a new one is numbered.
        set:
          type: object
          description: 'One question and what its answer must be, such as {"route": {"from": "spawn", "to": "castle"}, "length": {"max": 400}}. Null takes a key out, and another kind of question replaces it all.'
          additionalProperties: true
        newName:
          type: string
          description: Its name from now on.
        remove:
          type: boolean
          description: Take it away.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    RequirementList:
      allOf:
      - $ref: '#/components/schemas/Source'
      - type: object
        required:
        - requirements
        - text
        properties:
          requirements:
            type: array
            items:
              $ref: '#/components/schemas/Verdict'
          text:
            type: string
            description: The same in sentences.
      description: A map's requirements, each judged.
    RequirementTally:
      type: object
      required:
      - met
      - failed
      properties:
        met:
          type: integer
          description: How many hold.
          minimum: 0
        failed:
          type: array
          items:
            type: string
          description: The names of the others. Those that this write broke are among its warnings too.
    ResampleEdit:
      type: object
      description: After the map's size or cell changed, lay its edits onto the new grid.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - resample
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    ResetEdit:
      type: object
      description: Hand the ground in a place back to the map's base and rules, dropping its heights, paint, holes and scatter edits.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - reset
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    ResizeEdit:
      type: object
      description: Grow or crop the map by side, or change its size or cell. Its edits stay where they are.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - resize
        extend:
          type: object
          description: Metres to add on each side, in whole cells. A negative amount crops. What stays does not change.
          properties:
            north:
              type: number
              description: Metres to add toward −z.
            east:
              type: number
              description: Metres to add toward +x.
            south:
              type: number
              description: Metres to add toward +z.
            west:
              type: number
              description: Metres to add toward −x.
        size:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: array
            items:
              type: number
              exclusiveMinimum: 0
            maxItems: 2
            minItems: 2
          description: Metres along a side, or width and depth, about the map's middle.
        cell:
          type: number
          description: Metres between points.
          maximum: 1000
          minimum: 0.01
        crop:
          type: boolean
          description: Go ahead though edits lie outside the new size, or a lake would drain.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    Revision:
      type: integer
      format: int64
      description: Counts the commits to one map. It never goes back.
      minimum: 0
    RiverEdit:
      type: object
      description: A river through the points of along, source first, which stays editable. It never runs uphill, and joins lakes, rivers and the sea.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - river
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        name:
          type: string
          description: Its name among the features, or with bake among the waters. One in use is replaced.
        depth:
          type: number
          description: Metres of water.
          default: 1
          maximum: 1000
          minimum: 0.01
        depths:
          type: array
          items:
            type: number
          description: A depth for each point of along, instead.
        width:
          type: number
          description: Metres across its mouth. Its source is 0.6 of that. Left out, 1.6 × radius.
          maximum: 512000
          exclusiveMinimum: 0
        widths:
          type: array
          items:
            type: number
          description: A width for each point of along, instead.
        bankSlope:
          type: number
          description: The slope of its banks, in degrees.
          default: 34
          maximum: 89
          minimum: 5
        material:
          type: string
          description: Its bed.
          default: shallow-bed
        plan:
          type: boolean
          description: Follow the ground downhill from the last point given, to the sea, another river or the map's edge.
        group:
          type: string
          description: The group that it is in.
        properties:
          type: object
          description: The game's own data.
          additionalProperties: true
        bake:
          type: boolean
          description: Write heights, paint and a fixed water within radius, and make no feature.
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    RoadEdit:
      type: object
      description: A road through the points of along, which stays editable and fits itself to the ground, to other roads and over water.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - road
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        name:
          type: string
          description: Its name among the features. One in use is replaced. Left out, it is named by where it starts.
        maxGrade:
          type: number
          description: The steepest that it may climb, in degrees.
          default: 12
          maximum: 60
          exclusiveMinimum: 0
        maxGradePercent:
          type: number
          description: The same in percent, instead.
          maximum: 173
          exclusiveMinimum: 0
        material:
          type: string
          description: Its surface.
          default: dirt
        width:
          type: number
          description: Metres across its surface. Left out, 2 × radius × (1 − falloff).
          maximum: 512000
          exclusiveMinimum: 0
        widths:
          type: array
          items:
            type: number
          description: A width for each point of along, instead.
        levels:
          type: array
          items:
            type: number
          description: A height for each point of along, or null where it is to follow the ground.
        banking:
          type: array
          items:
            type: number
          description: For each point of along, the degrees that it leans down to the right.
        bankSlope:
          type: number
          description: The slope of its cuttings and embankments, in degrees.
          default: 34
          maximum: 89
          minimum: 5
        bankMaterial:
          type: string
          description: The material of its cuttings and embankments. Left out, the ground's own, or rock on a causeway.
        crossing:
          type: string
          description: How it crosses water and deep gaps. A causeway fills them, as for a breakwater.
          default: bridge
          enum:
          - bridge
          - ford
          - causeway
        plan:
          type: boolean
          description: Find a line within the grade, with switchbacks if need be. along then gives the ends and any waypoints.
        turnRadius:
          type: number
          description: 'With plan: the radius of its tightest turn, in metres. Left out, twice its width.'
          maximum: 10000
          minimum: 1
        avoid:
          type: array
          items:
            type: array
            items:
              type: number
            maxItems: 4
            minItems: 3
          description: 'With plan: ground to keep off, as discs x,z,radius and rectangles x,z,x,z.'
          maxItems: 1000
        group:
          type: string
          description: The group that it is in.
        properties:
          type: object
          description: The game's own data.
          additionalProperties: true
        bake:
          type: boolean
          description: Write heights and paint within radius, and make no feature.
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    RoadSide:
      type: string
      description: A side of a road, facing along it.
      enum:
      - left
      - right
      - both
    RouteAnswer:
      allOf:
      - $ref: '#/components/schemas/Source'
      - type: object
        required:
        - reachable
        - length
        - points
        - barriers
        - text
        properties:
          reachable:
            type: boolean
          length:
            type:
            - number
            - 'null'
            format: double
            description: Metres over the ground, within 5% of the shortest walk. Null if there is none.
          points:
            type: array
            items:
              $ref: '#/components/schemas/Spot'
            description: The start, each corner and the goal. Empty if there is no walk.
          climb:
            $ref: '#/components/schemas/Climb'
            description: Left out if there is no walk.
          barriers:
            type: array
            items:
              $ref: '#/components/schemas/Barrier'
            description: What blocks the way, where it is cheapest to break through, in order from the start.
          fall:
            $ref: '#/components/schemas/Fall'
            description: Set if there is no walk, but a character that may go down any slope gets there.
          fix:
            type: object
            description: An edit, or a batch, after which the goal can be reached.
            additionalProperties: {}
            propertyNames:
              type: string
          each:
            type: array
            items:
              $ref: '#/components/schemas/PairRoute'
            description: Every pair, if pairs or among was given.
          text:
            type: string
            description: The same in sentences.
      description: A walk, or what stands in its way. Of many pairs, it is the first that has none, or else the longest.
    RouteQuestion:
      type: object
      description: Can a character walk from one spot to another, and how far is it?
      properties:
        from:
          oneOf:
          - $ref: '#/components/schemas/Site'
            description: The start, [x, z] or a name.
          - type: 'null'
        to:
          oneOf:
          - $ref: '#/components/schemas/Site'
            description: The goal, [x, z] or a name. A walk goes up to a named thing that cannot be stood on.
          - type: 'null'
        pairs:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              $ref: '#/components/schemas/Site'
          description: Many [from, to] pairs instead.
          maxItems: 100
          minItems: 1
        among:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Site'
          description: Every pair of these spots instead.
          maxItems: 14
          minItems: 2
        maxSlope:
          type:
          - number
          - 'null'
          format: double
          description: The steepest ground that can be walked, in degrees.
          default: 45
          maximum: 90
          minimum: 0
        wade:
          type:
          - number
          - 'null'
          format: double
          description: Metres of water that can be waded.
          default: 0.5
          minimum: 0
        draught:
          type:
          - number
          - 'null'
          format: double
          description: Sail instead, in water at least this many metres deep.
          maximum: 10000
          exclusiveMinimum: 0
        width:
          type:
          - number
          - 'null'
          format: double
          description: Metres across the character, rounded up to whole cells.
          default: 0
          minimum: 0
        avoid:
          type: array
          items:
            $ref: '#/components/schemas/Avoided'
          description: 'Ground to keep off: discs as x,z,radius and rectangles as x,z,x,z.'
          maxItems: 1000
    Sample:
      type: object
      description: The ground at one spot.
      required:
      - at
      - height
      - base
      - slope
      - material
      - overlay
      - blend
      - cover
      - scatter
      - depth
      - hole
      - edited
      - painted
      - text
      properties:
        at:
          $ref: '#/components/schemas/Spot'
        height:
          type: number
          format: double
          description: The ground's height in metres.
        base:
          type: number
          format: double
          description: Its height before any edit.
        slope:
          type: number
          format: double
          description: Degrees from level.
        material:
          type: string
          description: The base material of the cell that holds the spot.
        overlay:
          type:
          - string
          - 'null'
          description: The second material that the cell mixes in, or null.
        blend:
          type: number
          format: double
          description: How much of the overlay shows, from 0 to 1.
        cover:
          type: number
          format: double
          description: How thick the grass grows, from 0 for bare to 2.
        scatter:
          type: object
          description: Each family's multiplier in the cell.
          additionalProperties:
            type: number
            format: double
          propertyNames:
            type: string
        kinds:
          type: object
          description: The multiplier of each kind that was painted alone in the cell. Left out if none was.
          additionalProperties:
            type: number
            format: double
          propertyNames:
            type: string
        masks:
          type: object
          description: The weight of each mask that is painted on the cell. Left out if none is.
          additionalProperties:
            type: number
            format: double
          propertyNames:
            type: string
        biomes:
          type: object
          description: The share of the cell that each biome has. Left out if none has any.
          additionalProperties:
            type: number
            format: double
          propertyNames:
            type: string
        depth:
          type: number
          format: double
          description: Metres of water over it, 0 on dry ground.
        water:
          type: string
          description: The lake or the river that it is under. Left out under the sea, and on dry ground.
        hole:
          type: boolean
          description: Whether the cell is cut out of the ground. Nothing grows there, and the height is that beneath.
        edited:
          type: boolean
          description: Whether a brush has edited a point that this height depends on.
        painted:
          type: boolean
          description: Whether the cell's material is painted, rather than the rules'.
        feature:
          type: string
          description: The road, river, pad or stamp that holds the spot.
        regions:
          type: array
          items:
            $ref: '#/components/schemas/HoldingRegion'
          description: The regions that hold the spot, their fades aside.
        text:
          type: string
          description: The same in a sentence.
    SaveRequest:
      allOf:
      - $ref: '#/components/schemas/EditOptions'
      - type: object
        properties:
          force:
            type: boolean
            description: 'Save anyway: the draft''s values win where commits wrote the same samples, and it is resampled if the grid changed.'
          crop:
            type: boolean
            description: With `force`, drop the part of the draft that lies off a map that has shrunk.
          onBaseMove:
            oneOf:
            - $ref: '#/components/schemas/OnBaseMove'
              description: What becomes of the draft's heights if the base has moved under them.
            - type: 'null'
      description: Commits a draft as one revision.
    ScaleEdit:
      type: object
      description: Multiply heights about a level, such as to make mountains 30% higher.
      required:
      - tool
      - factor
      properties:
        tool:
          type: string
          enum:
          - scale
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        factor:
          type: number
          description: 1.3 makes the ground 30% higher over level, and 0.5 half as high.
          maximum: 100
          minimum: -100
        level:
          type: number
          description: The height that stays as it is. Left out, the map's sea if it has one, or else the place's lowest ground.
          maximum: 10000
          minimum: -10000
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    ScatterEdit:
      type: object
      description: Make trees, bushes, rocks or grass stand thicker or thinner, or erase them one by one.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - scatter
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        family:
          type: array
          items:
            type: string
            description: Kinds of scatter that are painted and erased together.
            enum:
            - tree
            - bush
            - rock
            - tuft
          description: 'The families to work on: one, or a list. Left out, all four.'
        kind:
          type: array
          items:
            type: string
          description: 'Instead of families: the kinds to work on, such as treeTall. One, or a list.'
          maxItems: 100
        multiplier:
          type: number
          description: 'The share of the map''s density to move toward: 0 is none, 2 double. Over 1 it grows erased ones back.'
          maximum: 2
          minimum: 0
        erase:
          type: boolean
          description: Take out each instance that stands in the place.
        clear:
          type: boolean
          description: Drop the multipliers in the place, and grow its erased instances back.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    ScatterKind:
      type: object
      description: A kind of scatter that a map has.
      required:
      - name
      - family
      - model
      properties:
        name:
          type: string
        family:
          $ref: '#/components/schemas/Family'
        model:
          type:
          - string
          - 'null'
          description: The game's model, or null for a built-in kind.
        drawDistance:
          type: number
          format: double
          description: Metres from the eye past which it is not drawn. Left out, that goes by its family.
        collision:
          $ref: '#/components/schemas/Collision'
          description: Only a build of version 0.1 leaves it out.
    ScatterList:
      allOf:
      - $ref: '#/components/schemas/Source'
      - type: object
        required:
        - instances
        properties:
          instances:
            type: array
            items:
              $ref: '#/components/schemas/Instance'
      description: The scatter that stands.
    SculptEdit:
      type: object
      description: Raise or lower the ground. Each dab adds strength × radius/10 metres, unless height is given.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - sculpt
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        height:
          type: number
          description: 'Add this many metres once, however the dabs overlap: the way to ask for a hill 4 m high. An area needs it.'
          maximum: 20000
          minimum: -20000
        lower:
          type: boolean
          description: Lower the ground instead of raising it.
        clay:
          type: boolean
          description: Fill up to a level plane, that far above where the stroke starts, and no further.
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    SeaEdit:
      type: object
      description: Set the height of the sea.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - sea
        level:
          type: number
          description: The sea's height in metres.
          maximum: 10000
          minimum: -10000
        clear:
          type: boolean
          description: Return it to the default, below the lowest point of the base.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    SeaReport:
      allOf:
      - $ref: '#/components/schemas/Water'
      - type: object
        required:
        - level
        - isDefault
        - text
        properties:
          level:
            type: number
            format: double
            description: Its height in metres.
          isDefault:
            type: boolean
            description: The map sets no sea, so it lies below the lowest point of the base.
          estimated:
            type: boolean
            description: Set on a map of over 2048 × 2048 cells, where the share and the shoreline are estimates.
          text:
            type: string
      description: A map's sea.
    Selection:
      type: object
      description: Some of a map's things, by name.
      properties:
        props:
          type: array
          items:
            type: string
          description: Props, by name.
        regions:
          type: array
          items:
            type: string
          description: Regions, by name.
        paths:
          type: array
          items:
            type: string
          description: Paths, by name.
        features:
          type: array
          items:
            type: string
          description: Features, by name.
        views:
          type: array
          items:
            type: string
          description: Views, by name.
        groups:
          type: array
          items:
            type: string
          description: Groups by name, each with all its members.
    ServerFrame:
      oneOf:
      - type: object
        description: The whole map. With `more`, its grids follow as the patches of delta frames at the same revision.
        required:
        - revision
        - epoch
        - map
        - type
        properties:
          revision:
            $ref: '#/components/schemas/Revision'
          epoch:
            type: string
            description: Revisions are comparable only within one epoch.
          map:
            type: object
            description: The map file's JSON.
            additionalProperties: {}
            propertyNames:
              type: string
          more:
            type: boolean
          type:
            type: string
            enum:
            - snapshot
      - type: object
        description: 'One commit: apply `ops`, then `patches`. With `more`, it goes on in the next delta frame.'
        required:
        - revision
        - actor
        - summary
        - ops
        - patches
        - type
        properties:
          revision:
            $ref: '#/components/schemas/Revision'
          actor:
            type: string
          summary:
            type: string
          ops:
            type: array
            items:
              $ref: '#/components/schemas/PatchOp'
          patches:
            type: array
            items:
              $ref: '#/components/schemas/GridPatch'
          more:
            type: boolean
          type:
            type: string
            enum:
            - delta
      - type: object
        description: Sent when the map starts or stops refusing edits. A connection starts with no problem.
        required:
        - problem
        - type
        properties:
          problem:
            oneOf:
            - $ref: '#/components/schemas/Problem'
              description: Why edits are refused (`file-invalid`, `file-missing`, `base-moved` or `grid-mismatch`), or null.
            - type: 'null'
          type:
            type: string
            enum:
            - status
      - type: object
        description: An `edit` or a `stroke-end` was committed. Its delta and its ground came first.
        required:
        - answer
        - type
        properties:
          ref:
            type: integer
            format: int64
            description: The `ref` of the frame that this answers.
            minimum: 0
          answer:
            $ref: '#/components/schemas/EditAnswer'
          type:
            type: string
            enum:
            - answer
      - type: object
        description: A frame was refused.
        required:
        - problem
        - type
        properties:
          ref:
            type: integer
            format: int64
            description: The `ref` of the frame that this answers.
            minimum: 0
          problem:
            $ref: '#/components/schemas/Problem'
          type:
            type: string
            enum:
            - error
      - type: object
        description: 'Closes each run of binary ground frames: the ground is now whole, and may be drawn.'
        required:
        - revision
        - sea
        - type
        properties:
          revision:
            $ref: '#/components/schemas/Revision'
          ref:
            type: integer
            format: int64
            description: The `ref` of the newest frame from this client that the ground takes in.
            minimum: 0
          sea:
            type: number
            format: double
            description: The height of the sea in metres.
          more:
            type: boolean
            description: Only the heights of an open stroke have come, and may be drawn. The rest follows, with the `ref`.
          type:
            type: string
            enum:
            - ground
      - type: object
        description: The materials that the `materials` channel indexes. Sent before it, and again when they change.
        required:
        - set
        - materials
        - type
        properties:
          set:
            $ref: '#/components/schemas/TextureSet'
          materials:
            type: array
            items:
              $ref: '#/components/schemas/Material'
          type:
            type: string
            enum:
            - ground-materials
      - type: object
        description: The kinds that the `scatter` channel indexes. Sent before it, and again when they change.
        required:
        - kinds
        - type
        properties:
          kinds:
            type: array
            items:
              $ref: '#/components/schemas/ScatterKind'
          type:
            type: string
            enum:
            - ground-kinds
      - type: object
        description: Sent with scatter or props in a game that has models, and again when one may have come, gone or changed.
        required:
        - version
        - type
        properties:
          version:
            type: string
          type:
            type: string
            enum:
            - ground-models
      - type: object
        description: Every prop where it stands, whenever any of them changes or its ground moves.
        required:
        - props
        - type
        properties:
          props:
            type: array
            items:
              $ref: '#/components/schemas/StandingProp'
          type:
            type: string
            enum:
            - ground-props
      - type: object
        description: The props that are new or stand otherwise, and the names of those that went. A new one goes last.
        required:
        - changed
        - removed
        - type
        properties:
          changed:
            type: array
            items:
              $ref: '#/components/schemas/StandingProp'
          removed:
            type: array
            items:
              type: string
          type:
            type: string
            enum:
            - ground-prop-changes
      - type: object
        description: The features that are new or lie otherwise, and the names of those that went. At first, all of them.
        required:
        - changed
        - removed
        - type
        properties:
          changed:
            type: array
            items:
              $ref: '#/components/schemas/FittedFeature'
          removed:
            type: array
            items:
              type: string
          type:
            type: string
            enum:
            - ground-features
      - type: object
        description: The socket's draft, whenever it changes. Null while there is none of that name on this branch.
        required:
        - draft
        - type
        properties:
          draft:
            oneOf:
            - $ref: '#/components/schemas/Draft'
            - type: 'null'
          type:
            type: string
            enum:
            - draft
      - type: object
        description: Everyone connected to this map, whenever any of them comes, goes or moves.
        required:
        - you
        - peers
        - type
        properties:
          you:
            type: integer
            format: int64
            description: This socket's own id.
            minimum: 0
          peers:
            type: array
            items:
              $ref: '#/components/schemas/Peer'
          type:
            type: string
            enum:
            - presence
      - type: object
        description: 'For an editor: the game''s requests and the connected agents, whenever either changes.'
        required:
        - requests
        - agents
        - type
        properties:
          requests:
            type: array
            items:
              $ref: '#/components/schemas/AgentRequest'
          agents:
            type: array
            items:
              $ref: '#/components/schemas/Agent'
          type:
            type: string
            enum:
            - requests
      - type: object
        description: 'For an editor: someone asked it to play from a spot, which may be on another map.'
        required:
        - map
        - at
        - type
        properties:
          map:
            type: string
          at:
            $ref: '#/components/schemas/Spot'
          type:
            type: string
            enum:
            - play
      - type: object
        description: The map was renamed or deleted, and the socket closes next.
        required:
        - renamedTo
        - type
        properties:
          renamedTo:
            type:
            - string
            - 'null'
            description: Its new name, or null.
          type:
            type: string
            enum:
            - gone
      - type: object
        description: 'Comes before the first binary frame, and again if the map''s grid changes: drop all ground held.'
        required:
        - size
        - cell
        - cells
        - type
        properties:
          size:
            $ref: '#/components/schemas/Size'
          center:
            $ref: '#/components/schemas/Spot'
            description: The map's middle. Left out while that is the origin.
          cell:
            type: number
            format: double
            description: Metres between points at level 0.
          cells:
            $ref: '#/components/schemas/CellCount'
            description: At level 0.
          type:
            type: string
            enum:
            - ground-grid
      description: A text frame from the daemon. Clients ignore types that they do not know.
    SetHeightsEdit:
      type: object
      description: Write exact heights, for ground that a program made.
      required:
      - tool
      - origin
      - heights
      properties:
        tool:
          type: string
          enum:
          - set-heights
        origin:
          type: array
          items:
            type: number
          description: The [x, z] of the north-west point.
          maxItems: 2
          minItems: 2
        heights:
          type: array
          items:
            type: array
            items:
              type: number
          description: Rows of heights in metres, north first, one for each point. null leaves a point as it is.
        expected:
          type: array
          items:
            type: array
            items:
              type: number
          description: The heights that the same points must have now, or the edit is refused.
        where:
          type: object
          description: 'Only the ground where all these conditions hold, such as {"steeperThan": 30, "above": [4, 8]}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    SetStorage:
      type: object
      description: Moves a map's grids. The map stays as it is, and takes no revision.
      required:
      - storage
      properties:
        storage:
          $ref: '#/components/schemas/Storage'
        keep:
          type: boolean
          description: 'With file: keep them there however large. Otherwise an edit moves them out past 16 MiB.'
      additionalProperties: false
    Setting:
      type: object
      description: One field of an engine's import dialog.
      required:
      - name
      - value
      properties:
        name:
          type: string
        value:
          type: string
    Severity:
      type: string
      enum:
      - error
      - warning
    Shape:
      type: string
      enum:
      - circle
      - square
    Sidecar:
      allOf:
      - $ref: '#/components/schemas/SidecarImage'
        description: For an image.
      - $ref: '#/components/schemas/Warnings'
      - type: object
        required:
        - map
        - revision
        - format
        - preset
        - extension
        - size
        - settings
        - text
        properties:
          map:
            type: string
          revision:
            $ref: '#/components/schemas/Revision'
          format:
            $ref: '#/components/schemas/ExportFormat'
          preset:
            oneOf:
            - $ref: '#/components/schemas/Preset'
            - type: 'null'
          extension:
            type: string
            description: The extension that the file should have.
          size:
            $ref: '#/components/schemas/Size'
          center:
            $ref: '#/components/schemas/Spot'
            description: The map's middle. Left out while that is the origin.
          pages:
            type: array
            items:
              type: array
              items:
                type: string
            description: 'For splat maps: each one''s materials, in the order of its channels.'
          materials:
            type: array
            items:
              $ref: '#/components/schemas/Material'
            description: 'For splat maps: those of the materials that draw with the game''s own textures.'
          settings:
            type: array
            items:
              $ref: '#/components/schemas/Setting'
            description: What to type into the engine's import dialog.
          text:
            type: string
            description: What the file holds, in a phrase.
      description: What an exported file does not say of itself.
    SidecarImage:
      type: object
      description: These are all left out of the sidecar of a file that is no image.
      properties:
        width:
          type: integer
          minimum: 0
        height:
          type: integer
          minimum: 0
        cell:
          type: number
          format: double
          description: Metres between samples.
        cellDepth:
          type: number
          format: double
          description: Metres between rows, where an engine's sizes make that differ from cell.
        flip:
          type: boolean
          description: Whether the first row is the south one.
        min:
          type: number
          format: double
          description: In a 16-bit file the height of 0, and in others the lowest.
        max:
          type: number
          format: double
          description: In a 16-bit file the height of 65535, and in others the highest.
        byteOrder:
          $ref: '#/components/schemas/ByteOrder'
          description: For a file with no header.
    SightAnswer:
      allOf:
      - $ref: '#/components/schemas/Source'
      - type: object
        required:
        - visible
        - distance
        - trees
        - text
        properties:
          visible:
            type: boolean
          distance:
            type: number
            format: double
            description: Metres from the eye to the target.
          blocker:
            $ref: '#/components/schemas/Blocker'
            description: The first thing in the way.
          clearFromHeight:
            type: number
            format: double
            description: A fromHeight that sees over all that is in the way.
          trees:
            type: integer
            description: How many scattered trees the line passes through. They do not count as blocking it.
            minimum: 0
          each:
            type: array
            items:
              $ref: '#/components/schemas/PairSight'
            description: Every pair, if pairs or among was given.
          text:
            type: string
            description: The same in sentences.
      description: A line of sight. Of many pairs, it is the first that is blocked, or else the first.
    SightQuestion:
      type: object
      description: Can one spot be seen from another?
      properties:
        from:
          oneOf:
          - $ref: '#/components/schemas/Site'
            description: The eye's spot, [x, z] or a name.
          - type: 'null'
        to:
          oneOf:
          - $ref: '#/components/schemas/Site'
            description: The target's spot, [x, z] or a name.
          - type: 'null'
        pairs:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              $ref: '#/components/schemas/Site'
          description: Many [from, to] pairs instead.
          maxItems: 100
          minItems: 1
        among:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Site'
          description: Every pair of these spots instead.
          maxItems: 14
          minItems: 2
        fromHeight:
          type:
          - number
          - 'null'
          format: double
          description: The eye's metres above the ground.
          default: 1.7
          maximum: 10000
          minimum: 0
        toHeight:
          type:
          - number
          - 'null'
          format: double
          description: The target's metres above the ground. Without it, a named prop or group is seen if a prop's top is.
          default: 1.7
          maximum: 10000
          minimum: 0
    Site:
      anyOf:
      - type: array
        items:
          type: number
          format: double
        description: '[x, z] in metres from the origin. x runs east and z south.'
        maxItems: 2
        minItems: 2
      - type: string
        description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
    Size:
      anyOf:
      - type: number
        exclusiveMinimum: 0
      - type: array
        items:
          type: number
          exclusiveMinimum: 0
        maxItems: 2
        minItems: 2
      description: Metres along a side of a square, or [width, depth].
    Sketch:
      type: object
      description: A new map's ground on a coarse grid of cells, north row first.
      required:
      - facts
      - side
      - rows
      - heights
      - materials
      - colours
      - sea
      properties:
        facts:
          $ref: '#/components/schemas/Facts'
        side:
          type: integer
          description: Cells in a row.
          minimum: 0
        rows:
          type: integer
          minimum: 0
        heights:
          type: array
          items:
            type: number
            format: double
          description: Metres.
        materials:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: Indices into colours.
        colours:
          type: array
          items:
            type: string
          description: 'Each as #rrggbb.'
        sea:
          type: number
          format: double
    SketchMark:
      type: object
      description: A line or an area of a recipe's sketch. It has one of along, polygon and side.
      required:
      - kind
      properties:
        kind:
          $ref: '#/components/schemas/MarkKind'
        along:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Spot'
          description: The [x, z] points that a line curves through, or one spot. A valley falls from the first to the last, unless it has a height.
          maxItems: 64
        polygon:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Spot'
          description: The [x, z] corners of an area.
          maxItems: 64
        side:
          oneOf:
          - $ref: '#/components/schemas/Compass'
            description: About a quarter of the land, on that side.
          - type: 'null'
        width:
          type:
          - number
          - 'null'
          format: double
          description: Metres across a line, slopes included. Left out, to suit the kind.
          maximum: 10000000
          minimum: 0.01
        height:
          type:
          - number
          - 'null'
          format: double
          description: A share of the relief. Left out, 1 for a range and near 0 for a valley or a plain.
          maximum: 1
          minimum: 0
    SmoothEdit:
      type: object
      description: Move each point toward the mean of the ground around it.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - smooth
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        reach:
          type: number
          description: How far the mean looks, in metres. Left out, an eighth of the radius; always at least a cell.
          maximum: 256000
          exclusiveMinimum: 0
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    SoftAngle:
      anyOf:
      - type: number
        maximum: 180
        minimum: 0
      - type: array
        items:
          type: number
          maximum: 180
          minimum: 0
        maxItems: 3
        minItems: 2
      description: A number; a pair to ease between; or a pair, and how far noise moves it.
    SoftLength:
      anyOf:
      - type: number
        minimum: 0
      - type: array
        items:
          type: number
          minimum: 0
        maxItems: 3
        minItems: 2
      description: A number; a pair to ease between; or a pair, and how far noise moves it.
    SoftNoise:
      anyOf:
      - type: number
        maximum: 1
        minimum: -1
      - type: array
        items:
          type: number
          maximum: 1
          minimum: -1
        maxItems: 3
        minItems: 2
      description: A number; a pair to ease between; or a pair, and how far noise moves it.
    SoftNumber:
      anyOf:
      - type: number
      - type: array
        items:
          type: number
        maxItems: 3
        minItems: 2
      description: A number; a pair to ease between; or a pair, and how far noise moves it.
    SoftShare:
      anyOf:
      - type: number
        maximum: 1
        minimum: 0
      - type: array
        items:
          type: number
          maximum: 1
          minimum: 0
        maxItems: 3
        minItems: 2
      description: A number; a pair to ease between; or a pair, and how far noise moves it.
    SoftSlope:
      anyOf:
      - type: number
        maximum: 90
        minimum: 0
      - type: array
        items:
          type: number
          maximum: 90
          minimum: 0
        maxItems: 3
        minItems: 2
      description: A number; a pair to ease between; or a pair, and how far noise moves it.
    Source:
      allOf:
      - $ref: '#/components/schemas/Warnings'
        description: Set while a file is broken or missing, and this is the map as it last loaded.
      - type: object
        required:
        - map
        - revision
        properties:
          map:
            type: string
          revision:
            $ref: '#/components/schemas/Revision'
      description: Says which map an answer is of.
    Spot:
      type: array
      items:
        type: number
        format: double
      description: '[x, z] in metres from the origin. x runs east and z south.'
      maxItems: 2
      minItems: 2
    StampEdit:
      type: object
      description: Press a landform in, fitted to the brush or the area. With a name it stays editable.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - stamp
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        name:
          type: string
          description: Makes it a feature of this name, which lies under all sculpting. One in use is replaced.
        stamp:
          type: string
          description: mountain, crater, mesa, dune or volcano; or a PNG or JPEG in the game, such as stamps/peak.png.
          default: mountain
        height:
          type: number
          description: Metres from its foot to its top. Left out, in proportion to its width.
          maximum: 20000
          minimum: -20000
        yaw:
          type: number
          description: Degrees to turn it, anticlockwise from above.
          default: 0
        mode:
          type: string
          description: 'add lays it on the ground. The others stand it at level: max only raises, min only cuts, set does both.'
          default: add
          enum:
          - add
          - max
          - min
          - set
        level:
          type: number
          description: The height of its foot, unless mode is add.
          default: 0
          maximum: 10000
          minimum: -10000
        seed:
          type: integer
          description: Chooses a built-in stamp's pattern.
          default: 0
        group:
          type: string
          description: The group that it is in.
        properties:
          type: object
          description: The game's own data.
          additionalProperties: true
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    StampList:
      type: object
      description: The stamps that an edit can name.
      required:
      - builtIn
      - own
      properties:
        builtIn:
          type: array
          items:
            type: string
        own:
          type: array
          items:
            type: string
          description: The images in the game's stamps/ and public/stamps/, by their paths.
    StampMode:
      type: string
      enum:
      - add
      - max
      - min
      - set
    StandingProp:
      type: object
      description: A prop where it stands now.
      required:
      - name
      - position
      - grounded
      - yaw
      - scale
      properties:
        name:
          type: string
        model:
          type: string
        kind:
          type: string
        position:
          type: array
          items:
            type: number
            format: double
          description: '[x, y, z].'
          maxItems: 3
          minItems: 3
        grounded:
          type: boolean
          description: Whether y is the ground's height, and follows it.
        yaw:
          type: number
          format: double
        pitch:
          type: number
          format: double
          description: Degrees about its own x axis, after yaw. With align, the slope's share is in it.
        roll:
          type: number
          format: double
          description: The same about its own z axis, after pitch.
        scale:
          $ref: '#/components/schemas/PropScale'
        align:
          type: boolean
        ownTilt:
          type: array
          items:
            type: number
            format: double
          description: 'With align: its pitch and roll without the slope''s share.'
          maxItems: 2
          minItems: 2
        pad:
          $ref: '#/components/schemas/PropPad'
        group:
          type: string
        hidden:
          type: boolean
          description: Its group is hidden. Only the list of props has such a one.
        properties:
          type: object
          additionalProperties: {}
          propertyNames:
            type: string
        line:
          type: string
          description: The line that it is a copy along. The list of props leaves those out.
    StatsAnswer:
      allOf:
      - $ref: '#/components/schemas/Source'
      - type: object
        required:
        - area
        - lowest
        - highest
        - meanHeight
        - meanSlope
        - steepest
        - slopes
        - walkable
        - blocked
        - wet
        - materials
        - scatter
        - props
        - text
        properties:
          area:
            type: number
            format: double
            description: Square metres.
          lowest:
            $ref: '#/components/schemas/Extreme'
          highest:
            $ref: '#/components/schemas/Extreme'
          meanHeight:
            type: number
            format: double
          meanSlope:
            type: number
            format: double
            description: Degrees.
          steepest:
            $ref: '#/components/schemas/Extreme'
            description: Degrees.
          slopes:
            type: object
            description: The share in each band of slope, by its upper bound in degrees.
            additionalProperties:
              type: number
              format: double
            propertyNames:
              type: string
          walkable:
            type: number
            format: double
            description: The share that a character can stand on.
          blocked:
            type: object
            description: The rest, by cause.
            additionalProperties:
              type: number
              format: double
            propertyNames:
              type: string
          wet:
            type: number
            format: double
            description: The share under any water.
          deepest:
            $ref: '#/components/schemas/Extreme'
            description: Metres of water. Left out where all is dry.
          materials:
            type: object
            description: The share that each material shows on, largest first.
            additionalProperties:
              type: number
              format: double
            propertyNames:
              type: string
          scatter:
            type: object
            description: How many of each family stand there.
            additionalProperties:
              type: integer
              minimum: 0
            propertyNames:
              type: string
          props:
            type: array
            items:
              type: string
            description: The props that stand there.
          each:
            type: array
            items:
              $ref: '#/components/schemas/PlaceStats'
            description: Every place, if places was given.
          text:
            type: string
            description: The same in sentences.
      description: An area in figures, or many places taken together. Shares run from 0 to 1.
    StatsQuestion:
      type: object
      description: What an area is like. With no place, it is the whole map.
      properties:
        at:
          oneOf:
          - $ref: '#/components/schemas/Site'
            description: The area within radius of [x, z] or a name.
          - type: 'null'
        along:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Site'
          description: A line through these [x, z] points or names.
          maxItems: 10000
          minItems: 1
        places:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Site'
          description: Many places, each with figures of its own. A region, a pad, a road or a prop is its own area, and a spot has radius.
          maxItems: 100
          minItems: 1
        ring:
          type:
          - number
          - 'null'
          format: double
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type:
          - array
          - 'null'
          items:
            type: number
            format: double
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type:
          - number
          - 'null'
          format: double
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        radius:
          type:
          - number
          - 'null'
          format: double
          description: Metres round at or along.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        shape:
          oneOf:
          - $ref: '#/components/schemas/Shape'
            description: The shape round at or along.
          - type: 'null'
          default: circle
        rect:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Site'
          description: Within two opposite corners, [x, z] or names.
          maxItems: 2
          minItems: 2
        polygon:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Site'
          description: Within these corners, [x, z] or names.
          maxItems: 10000
          minItems: 3
        region:
          type:
          - string
          - 'null'
          description: One of the map's regions.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: All that is outside the place instead.
        where:
          oneOf:
          - $ref: '#/components/schemas/Mask'
            description: Only where these conditions hold, as in an edit.
          - type: 'null'
        maxSlope:
          type:
          - number
          - 'null'
          format: double
          description: The steepest ground that can be walked, in degrees.
          default: 45
          maximum: 90
          minimum: 0
        wade:
          type:
          - number
          - 'null'
          format: double
          description: Metres of water that can be waded.
          default: 0.5
          minimum: 0
    Storage:
      type: string
      description: Where a map's grids are kept.
      enum:
      - file
      - regions
    StorageAnswer:
      type: object
      description: How a map is stored.
      required:
      - map
      - storage
      - keep
      - regions
      - bytes
      - text
      properties:
        map:
          type: string
        storage:
          $ref: '#/components/schemas/Storage'
        keep:
          type: boolean
          description: The grids stay in the map's own file however large.
        regions:
          type: integer
          description: How many region files it has.
          minimum: 0
        bytes:
          type: integer
          format: int64
          description: What its files take. Of region files, an estimate.
          minimum: 0
        text:
          type: string
          description: The same in sentences.
    Stretch:
      type: object
      description: A part of a line that is under water.
      required:
      - from
      - to
      - depth
      properties:
        from:
          $ref: '#/components/schemas/Spot'
        to:
          $ref: '#/components/schemas/Spot'
        depth:
          type: number
          format: double
          description: Metres, at its deepest.
    StrokePoint:
      type: array
      items:
        type: number
        format: double
      description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
      maxItems: 3
      minItems: 2
    Style:
      type: string
      enum:
      - hills
      - ridge
      - basin
      - island
      - mountains
      - valley
      - coast
      - canyon
      - dunes
      - archipelago
    TakeRequest:
      allOf:
      - $ref: '#/components/schemas/EditOptions'
      - type: object
        properties:
          branch:
            type:
            - string
            - 'null'
            description: The git branch that it is parked on, to bring it to the one checked out.
          as:
            type:
            - string
            - 'null'
            description: Its new name. The old one is then free, so whoever used it begins another draft.
          version:
            type:
            - string
            - 'null'
            description: Refuse unless the draft still has this `version`.
          abandoned:
            type: boolean
            description: Refuse if a socket has the draft open.
      description: Takes a draft up.
    TerraceEdit:
      type: object
      description: Pull heights toward level steps.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - terrace
        at:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
        along:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
              maxItems: 3
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The rectangle between two opposite corners, [x, z] or names, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
              description: '[x, z] in metres from the origin. x runs east and z south.'
              maxItems: 2
              minItems: 2
            - type: string
              description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: The area inside these corners, [x, z] or names, edges included.
          maxItems: 10000
          minItems: 3
        region:
          type: string
          description: One of the map's regions, by name.
        all:
          type: boolean
          description: The whole map.
        invert:
          type: boolean
          description: Work on all that is outside the place instead.
        ring:
          type: number
          description: 'With at: follow a circle of this radius round it, in metres.'
          maximum: 256000
          exclusiveMinimum: 0
        arc:
          type: array
          items:
            type: number
          description: 'With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.'
          maxItems: 2
          minItems: 2
        curve:
          type: boolean
          description: Curve through the points of along, instead of running straight between them.
        rough:
          type: number
          description: Metres by which the place's edge wanders. One value gives the same edge in every edit.
          default: 0
          maximum: 10000
          minimum: 0
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 256000
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 256000
          exclusiveMinimum: 0
        strength:
          type: number
          description: How much of the tool's effect applies, above 0 and up to 1.
          default: 1
          maximum: 1
          exclusiveMinimum: 0
        falloff:
          type: number
          description: 'The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.'
          default: 0.5
          maximum: 1
          minimum: 0
        shape:
          type: string
          description: The brush's shape.
          default: circle
          enum:
          - circle
          - square
        where:
          type: object
          description: 'Work only where all these conditions hold, on the ground as it was before the edit, such as {"steeperThan": 30, "above": 4} or {"material": "sand"}.'
          properties:
            above:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28], and a third number roughens that edge by so much, as [22, 28, 3].
            below:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: Lower than this many metres.
            steeperThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            flatterThan:
              anyOf:
              - type: number
                maximum: 90
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 90
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Degrees.
            region:
              type: string
              description: Where this region's weight is over a half.
            noise:
              type: object
              description: 'Random patches: where the map''s noise is over a threshold.'
              required:
              - scale
              properties:
                scale:
                  type: number
                  description: Roughly the metres across one patch.
                  exclusiveMinimum: 0
                above:
                  anyOf:
                  - type: number
                    maximum: 1
                    minimum: -1
                  - type: array
                    items:
                      type: number
                      maximum: 1
                      minimum: -1
                    maxItems: 3
                    minItems: 2
                  description: From -1 for everywhere, through 0 for half, to 1 for nowhere.
            deeperThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under more than this many metres of water.
            shallowerThan:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Under water, by less than this many metres.
            shoreWithin:
              anyOf:
              - type: number
                minimum: 0
              - type: array
                items:
                  type: number
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Dry, and within this many metres of water.
            facing:
              type: object
              description: Ground that slopes down toward a bearing. Level ground faces nowhere.
              required:
              - toward
              properties:
                toward:
                  type: number
                  description: 'Degrees clockwise from north: 90 is east.'
                  maximum: 360
                  minimum: -360
                within:
                  anyOf:
                  - type: number
                    maximum: 180
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      maximum: 180
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Degrees either side of that. Left out, it eases out from 30 to 90.
            ridge:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres above the ground around it.
            hollow:
              anyOf:
              - type: number
              - type: array
                items:
                  type: number
                maxItems: 3
                minItems: 2
              description: More than this many metres below the ground around it.
            around:
              type: number
              description: How many metres each way ridge and hollow look. Left out, 8 cells.
              exclusiveMinimum: 0
            flow:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.'
            wetness:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: 'Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley''s floor.'
            sediment:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 3
                minItems: 2
              description: Where more than this settles below steeper ground, from 0 to 1.
            near:
              type: object
              description: Close to a feature or a path.
              required:
              - within
              properties:
                feature:
                  type: string
                path:
                  type: string
                within:
                  anyOf:
                  - type: number
                    minimum: 0
                  - type: array
                    items:
                      type: number
                      minimum: 0
                    maxItems: 3
                    minItems: 2
                  description: Metres from its edge.
            feature:
              type: string
              description: On this road, river, pad or stamp, its banks aside.
            mask:
              type: string
              description: As far as the mask tool has painted this name.
            not:
              type: object
              description: Where these conditions do not hold.
              additionalProperties: true
            any:
              type: array
              items:
                type: object
                additionalProperties: true
              description: Where at least one of these sets of conditions holds.
            edgeScale:
              type: number
              description: Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
              exclusiveMinimum: 0
            material:
              anyOf:
              - type: string
              - type: array
                items:
                  type: string
                maxItems: 256
              description: Where this, or one of these, is the cell's base material.
        step:
          type: number
          description: Metres from one step to the next.
          default: 2
          maximum: 10000
          minimum: 0.001
        sharpness:
          type: number
          description: 'The share of each step that is level: 1 leaves sheer risers.'
          default: 0.7
          maximum: 1
          minimum: 0
        layer:
          type: string
          description: The edit layer that takes the heights or the paint. Left out, the bottom one.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    TextureImportAnswer:
      allOf:
      - $ref: '#/components/schemas/EditAnswer'
      - type: object
        required:
        - materials
        - unused
        properties:
          materials:
            type: array
            items:
              $ref: '#/components/schemas/ImportedMaterial'
            description: One for each set.
          unused:
            type: array
            items:
              type: string
            description: The images that were not needed, such as previews.
      description: What an import of textures did, and what it took each file for.
    TextureSet:
      type: string
      description: Which textures the built-in materials draw with. flat draws plain colours and loads none.
      enum:
      - stylised
      - photographed
      - flat
    TransformEdit:
      type: object
      description: Move, turn, scale or duplicate props, regions, paths, features, views and groups, as one.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - transform
        props:
          type: array
          items:
            type: string
          description: Props, by name.
        regions:
          type: array
          items:
            type: string
          description: Regions, by name.
        paths:
          type: array
          items:
            type: string
          description: Paths, by name.
        features:
          type: array
          items:
            type: string
          description: Features, by name.
        views:
          type: array
          items:
            type: string
          description: Views, by name.
        groups:
          type: array
          items:
            type: string
          description: Groups by name, each with all its members.
        move:
          type: array
          items:
            type: number
          description: Metres to move them, as [east, south].
          maxItems: 2
          minItems: 2
        lift:
          type: number
          description: Metres to raise them. A prop that followed the ground becomes fixed, unless it is on a pad that is lifted too.
          maximum: 10000
          minimum: -10000
        turn:
          type: number
          description: Degrees to turn them, anticlockwise from above.
        scale:
          type: number
          description: Times their size, and their distances from one another.
          maximum: 1000
          minimum: 0.001
        about:
          anyOf:
          - type: array
            items:
              type: number
            description: '[x, z] in metres from the origin. x runs east and z south.'
            maxItems: 2
            minItems: 2
          - type: string
            description: A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.
          description: What they turn and scale about, [x, z] or a name. Left out, their middle.
        duplicate:
          type: boolean
          description: Leave them as they are, and transform copies.
        onBaseMove:
          type: string
          description: What becomes of edited points if a region or a path moves the base under them.
          enum:
          - keep-heights
          - move-with-ground
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    UndoOfRequest:
      type: object
      description: Takes back all that was done for a request, or makes it again.
      properties:
        force:
          type: boolean
          description: Go ahead even where it has since been worked over, and lose that work.
        dryRun:
          type: boolean
          description: Answer as if it had been done, and change nothing.
        actor:
          type:
          - string
          - 'null'
          description: Whose history the undo joins. Left out, `http`.
    UndoRequest:
      allOf:
      - $ref: '#/components/schemas/EditOptions'
      - type: object
        properties:
          revisions:
            type:
            - array
            - 'null'
            items:
              $ref: '#/components/schemas/Revision'
            description: Reverse these revisions together instead, whoever made them.
            maxItems: 1000
            minItems: 1
          force:
            type: boolean
            description: Go ahead even where someone has since written the same samples, and lose their work there.
      description: Undoes or redoes, as a new revision. With nothing given, it takes the actor's latest.
    Verdict:
      type: object
      description: Whether one requirement holds.
      required:
      - name
      - requirement
      - holds
      - text
      - at
      - line
      properties:
        name:
          type: string
        requirement:
          $ref: '#/components/schemas/Requirement'
          description: Its entry in the map.
        holds:
          type: boolean
        text:
          type: string
          description: What was measured, or why it fails.
        at:
          type: array
          items:
            $ref: '#/components/schemas/Spot'
          description: Where it fails. If it holds, the spots that it is about.
        line:
          type: array
          items:
            $ref: '#/components/schemas/Spot'
          description: The walk, the line of sight or the road, if it has one.
    ViewEdit:
      type: object
      description: Make, change, rename or remove a saved camera.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - view
        name:
          type: string
          description: Which one. Left out, a new one is numbered.
        set:
          type: object
          description: Its eye and target, each [x, y, z], and its fov.
          additionalProperties: true
        newName:
          type: string
          description: Its name from now on.
        remove:
          type: boolean
          description: Take it away.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Whose history it joins, and the name that other clients see.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
        id:
          type: string
          description: 'Makes a retry safe: the same id and request gets the first answer again, and is not run twice.'
          maxLength: 100
          minLength: 1
        draft:
          type: string
          description: Work in this draft, which is begun if need be, instead of committing.
          maxLength: 100
          minLength: 1
        picture:
          $ref: '#/components/schemas/EditPicture'
      additionalProperties: false
    ViewshedAnswer:
      allOf:
      - $ref: '#/components/schemas/Source'
      - type: object
        required:
        - share
        - farthest
        - seen
        - hidden
        - origin
        - step
        - rows
        - text
        properties:
          share:
            type: number
            format: double
            description: The share of the ground within radius on which a target is seen, from 0 to 1.
          farthest:
            $ref: '#/components/schemas/Spot'
          seen:
            type: array
            items:
              type: string
            description: Of the 30 nearest props and regions, those whose middle is seen.
          hidden:
            type: array
            items:
              type: string
            description: The rest of those.
          origin:
            $ref: '#/components/schemas/Spot'
            description: The north-west corner of rows.
          step:
            type: number
            format: double
            description: Metres along a side of each character of rows.
          rows:
            type: array
            items:
              type: string
            description: 'A small map, north first: # is seen, + partly, . hidden, @ the eye, and a space is out of range.'
          text:
            type: string
            description: The same in sentences.
      description: The ground in sight of a spot.
    ViewshedQuestion:
      type: object
      description: What can be seen from a spot?
      required:
      - from
      properties:
        from:
          $ref: '#/components/schemas/Site'
          description: The eye's spot, [x, z] or a name.
        radius:
          type:
          - number
          - 'null'
          format: double
          description: How far to look, in metres. Left out, 200 cells.
          maximum: 2000000
          exclusiveMinimum: 0
        fromHeight:
          type:
          - number
          - 'null'
          format: double
          description: The eye's metres above the ground.
          default: 1.7
          maximum: 10000
          minimum: 0
        toHeight:
          type:
          - number
          - 'null'
          format: double
          description: A target's metres above the ground.
          default: 1.7
          maximum: 10000
          minimum: 0
    WaitForRequest:
      type: object
      description: Takes the next request, once there is one.
      properties:
        actor:
          type:
          - string
          - 'null'
          description: The name that the agent's edits are made under. Left out, `http`.
        map:
          type:
          - string
          - 'null'
          description: Only a request about this map.
        timeout:
          type:
          - number
          - 'null'
          format: double
          description: How many seconds to wait. Left out, 30.
          maximum: 3600
          minimum: 0
    Waited:
      type: object
      required:
      - request
      properties:
        request:
          oneOf:
          - $ref: '#/components/schemas/AgentRequest'
            description: Null if none came in time.
          - type: 'null'
    Warnings:
      type: object
      description: An answer's warnings, in two forms that always agree.
      required:
      - warnings
      - notices
      properties:
        warnings:
          type: array
          items:
            type: string
          description: Anything else that you should know, in sentences.
        notices:
          type: array
          items:
            $ref: '#/components/schemas/Notice'
          description: The same warnings in the same order, each with a code.
    Water:
      type: object
      description: How much of a map is under its sea.
      required:
      - share
      - shoreline
      properties:
        share:
          type: number
          format: double
          description: From 0 to 1.
        shoreline:
          type: number
          format: double
          description: Metres.
    WaterSummary:
      type: object
      description: A lake or a river.
      required:
      - name
      - isLake
      - at
      - level
      - text
      properties:
        name:
          type: string
        isLake:
          type: boolean
        at:
          $ref: '#/components/schemas/Spot'
          description: The spot that a lake floods from, or a river's source.
        level:
          type: number
          format: double
          description: The height of the water there now.
        text:
          type: string
    WorkEntry:
      type: object
      required:
      - id
      - map
      - actor
      - done
      - what
      - seconds
      properties:
        id:
          type: string
          description: The request's own id, or one made up for it.
        map:
          type: string
          description: Empty for a request to the game as a whole.
        actor:
          type: string
        done:
          type: number
          format: float
          description: From 0 to 1.
        what:
          type: string
          description: Such as "Export the ground".
        seconds:
          type: number
          format: float
          description: Since the request came in.
        tag:
          type: string
          description: The request's Spawnite-Tag header.
    WorkList:
      type: object
      description: The requests that are running or waiting, oldest first.
      required:
      - work
      properties:
        work:
          type: array
          items:
            $ref: '#/components/schemas/WorkEntry'
