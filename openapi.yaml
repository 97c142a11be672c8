openapi: 3.1.0
info:
  title: spawnited
  description: Shapes a game's terrain. Units are metres and degrees; the origin is a map's centre, x runs east, z south and y up. A request's unknown field is an error. Later versions add fields, codes and frame types to replies, so clients ignore those that they do not know.
  license:
    name: MIT
    identifier: MIT
  version: 0.1.0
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
      - name: at
        in: query
        description: x,z in metres from the map's centre.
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
  /maps/{map}/export/{format}:
    get:
      tags:
      - reads
      summary: Export the ground
      description: |-
        r32 is every point's height as little-endian f32 metres, north row first. The Spawnite-Revision
        header names the revision.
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
        description: r32
        required: true
        schema:
          type: string
        example: r32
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
      responses:
        '101':
          description: The socket is open.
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
        text:
          type: string
          description: The same in sentences.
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
      description: What a client asks for.
    Code:
      type: string
      description: Why a request was refused. A code keeps its meaning; later versions add more.
      enum:
      - invalid-request
      - outside-map
      - unknown-region
      - limit
      - forbidden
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
      - busy
      - write-failed
      - internal
    Description:
      type: object
      description: A map in brief. It never holds grid rows.
      required:
      - map
      - revision
      - size
      - cell
      - sea
      - seaIsDefault
      - lowest
      - highest
      - regions
      - paths
      - editedPoints
      - areas
      - warnings
      - text
      properties:
        map:
          type: string
        revision:
          $ref: '#/components/schemas/Revision'
        size:
          type: number
          format: double
          description: Metres along a side.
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
          description: The map sets no sea, so it lies 1 m below the lowest point of the base.
        lowest:
          type: number
          format: double
          description: The height of the lowest point, in metres.
        highest:
          type: number
          format: double
          description: The height of the highest point, in metres.
        regions:
          type: array
          items:
            type: string
        paths:
          type: array
          items:
            type: string
        editedPoints:
          type: integer
          description: How many points a brush has edited.
          minimum: 0
        areas:
          type: array
          items:
            $ref: '#/components/schemas/EditedArea'
          description: The largest edited areas, largest first.
        warnings:
          type: array
          items:
            type: string
          description: Set while the file is broken or missing, and this is the map as it last loaded.
        text:
          type: string
          description: The same in sentences.
    Edit:
      oneOf:
      - $ref: '#/components/schemas/SculptEdit'
      - $ref: '#/components/schemas/SmoothEdit'
      - $ref: '#/components/schemas/FlattenEdit'
      - $ref: '#/components/schemas/ResetEdit'
      - $ref: '#/components/schemas/KeepHeightsEdit'
      - $ref: '#/components/schemas/MoveWithGroundEdit'
      - $ref: '#/components/schemas/ResampleEdit'
      description: One tool, its place and its parameters.
    EditAnswer:
      type: object
      description: What an edit did. By the time this is sent, the map's file holds it.
      required:
      - map
      - revision
      - changed
      - summary
      - warnings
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
        warnings:
          type: array
          items:
            type: string
    EditBatch:
      type: object
      description: Several edits as one revision, each seeing the last, all or none. revision, actor and dryRun stand beside them, never inside one.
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
          description: Who is editing, as other clients see it.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
      additionalProperties: false
    EditRequest:
      oneOf:
      - $ref: '#/components/schemas/Edit'
      - $ref: '#/components/schemas/EditBatch'
      description: One edit, or a batch of them.
    EditedArea:
      type: object
      description: Edited points that touch one another.
      required:
      - points
      - bounds
      - leastOffset
      - mostOffset
      - text
      properties:
        points:
          type: integer
          minimum: 0
        bounds:
          type: array
          items:
            $ref: '#/components/schemas/Spot'
          description: Its north-west and south-east corners.
          maxItems: 2
          minItems: 2
        leastOffset:
          type: number
          format: double
          description: The least that a point stands over the base, in metres.
        mostOffset:
          type: number
          format: double
          description: The most that a point stands over the base, in metres.
        text:
          type: string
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
          type: array
          items:
            type: number
          description: One dab of the brush at [x, z], in metres from the map's centre. x runs east and z south.
          maxItems: 3
          minItems: 2
        along:
          type: array
          items:
            type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          description: A stroke through these [x, z] points, dabbing every quarter radius. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            type: array
            items:
              type: number
            description: '[x, z] in metres from the map''s centre. x runs east and z south.'
            maxItems: 2
            minItems: 2
          description: The rectangle between two opposite [x, z] corners, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            type: array
            items:
              type: number
            description: '[x, z] in metres from the map''s centre. x runs east and z south.'
            maxItems: 2
            minItems: 2
          description: The area inside these [x, z] corners, edges included.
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
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 1024
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 1024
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
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Who is editing, as other clients see it.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
      additionalProperties: false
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
          maximum: 13
          minimum: 0
        rect:
          type: array
          items:
            $ref: '#/components/schemas/Spot'
          description: Two opposite corners in metres. Left out, the whole map.
          maxItems: 2
          minItems: 2
      additionalProperties: false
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
          description: Roughly the metres from one hill to the next.
          default: 40.0
          exclusiveMinimum: 0
        detail:
          type: number
          format: double
          description: How much finer relief is mixed in, from 0 to 1.
          default: 0.0
          maximum: 1
          minimum: 0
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
          description: Who is editing, as other clients see it.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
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
          type: number
          format: double
          description: Metres along a side. Left out while the file has never loaded.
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
          description: Who is editing, as other clients see it.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
      additionalProperties: false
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
          type:
          - number
          - 'null'
          format: double
          description: 'Metres along a side: a whole number of cells, 8192 at most.'
          default: 256
          exclusiveMinimum: 0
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
          description: Chooses the shape of the hills.
          default: 1
        hills:
          oneOf:
          - $ref: '#/components/schemas/Hills'
            description: Rolling hills. Left out, the ground is flat.
          - type: 'null'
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
          description: The height of the sea in metres. Left out, it lies 1 m below the lowest ground.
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
    PointsAnswer:
      type: object
      description: The answer to a query of several spots.
      required:
      - map
      - revision
      - points
      - warnings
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
        warnings:
          type: array
          items:
            type: string
          description: Set while the file is broken or missing, and this is the map as it last loaded.
    PointsQuery:
      type: object
      description: Spots to read the ground at.
      required:
      - points
      properties:
        points:
          type: array
          items:
            $ref: '#/components/schemas/Spot'
          description: Spots to read, each [x, z] in metres.
          maxItems: 10000
      additionalProperties: false
    Problem:
      type: object
      description: A refusal. Nothing was changed.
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
    QueryAnswer:
      allOf:
      - $ref: '#/components/schemas/Sample'
      - type: object
        required:
        - map
        - revision
        - warnings
        properties:
          map:
            type: string
          revision:
            $ref: '#/components/schemas/Revision'
          warnings:
            type: array
            items:
              type: string
            description: Set while the file is broken or missing, and this is the map as it last loaded.
      description: The answer to a query of one spot.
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
          description: Who is editing, as other clients see it.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
      additionalProperties: false
    ResetEdit:
      type: object
      description: Hand the ground in a place back to the map's base, dropping its edits.
      required:
      - tool
      properties:
        tool:
          type: string
          enum:
          - reset
        at:
          type: array
          items:
            type: number
          description: One dab of the brush at [x, z], in metres from the map's centre. x runs east and z south.
          maxItems: 3
          minItems: 2
        along:
          type: array
          items:
            type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          description: A stroke through these [x, z] points, dabbing every quarter radius. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            type: array
            items:
              type: number
            description: '[x, z] in metres from the map''s centre. x runs east and z south.'
            maxItems: 2
            minItems: 2
          description: The rectangle between two opposite [x, z] corners, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            type: array
            items:
              type: number
            description: '[x, z] in metres from the map''s centre. x runs east and z south.'
            maxItems: 2
            minItems: 2
          description: The area inside these [x, z] corners, edges included.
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
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 1024
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 1024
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
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Who is editing, as other clients see it.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
      additionalProperties: false
    Revision:
      type: integer
      format: int64
      description: Counts the commits to one map. It never goes back.
      minimum: 0
    Sample:
      type: object
      description: The ground at one spot.
      required:
      - at
      - height
      - base
      - slope
      - depth
      - edited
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
        depth:
          type: number
          format: double
          description: Metres of sea over it, 0 on dry ground.
        edited:
          type: boolean
          description: Whether a brush has edited a point that this height depends on.
        text:
          type: string
          description: The same in a sentence.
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
          type: array
          items:
            type: number
          description: One dab of the brush at [x, z], in metres from the map's centre. x runs east and z south.
          maxItems: 3
          minItems: 2
        along:
          type: array
          items:
            type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          description: A stroke through these [x, z] points, dabbing every quarter radius. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            type: array
            items:
              type: number
            description: '[x, z] in metres from the map''s centre. x runs east and z south.'
            maxItems: 2
            minItems: 2
          description: The rectangle between two opposite [x, z] corners, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            type: array
            items:
              type: number
            description: '[x, z] in metres from the map''s centre. x runs east and z south.'
            maxItems: 2
            minItems: 2
          description: The area inside these [x, z] corners, edges included.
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
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 1024
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 1024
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
        height:
          type: number
          description: 'Add this many metres once, however the dabs overlap: the way to ask for a hill 4 m high. An area needs it.'
          maximum: 20000
          minimum: -20000
        lower:
          type: boolean
          description: Lower the ground instead of raising it.
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Who is editing, as other clients see it.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
      additionalProperties: false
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
          type:
            type: string
            enum:
            - ground
      - type: object
        description: 'Comes before the first binary frame, and again if the map''s grid changes: drop all ground held.'
        required:
        - size
        - cell
        - cells
        - type
        properties:
          size:
            type: number
            format: double
            description: Metres along a side.
          cell:
            type: number
            format: double
            description: Metres between points at level 0.
          cells:
            type: integer
            description: Cells along a side at level 0.
            minimum: 0
          type:
            type: string
            enum:
            - ground-grid
      description: A text frame from the daemon. Clients ignore types that they do not know.
    Severity:
      type: string
      enum:
      - error
      - warning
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
          type: array
          items:
            type: number
          description: One dab of the brush at [x, z], in metres from the map's centre. x runs east and z south.
          maxItems: 3
          minItems: 2
        along:
          type: array
          items:
            type: array
            items:
              type: number
            description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
            maxItems: 3
            minItems: 2
          description: A stroke through these [x, z] points, dabbing every quarter radius. A third number is pen pressure.
          maxItems: 10000
          minItems: 1
        rect:
          type: array
          items:
            type: array
            items:
              type: number
            description: '[x, z] in metres from the map''s centre. x runs east and z south.'
            maxItems: 2
            minItems: 2
          description: The rectangle between two opposite [x, z] corners, edges included.
          maxItems: 2
          minItems: 2
        polygon:
          type: array
          items:
            type: array
            items:
              type: number
            description: '[x, z] in metres from the map''s centre. x runs east and z south.'
            maxItems: 2
            minItems: 2
          description: The area inside these [x, z] corners, edges included.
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
        fade:
          type: number
          description: Metres over which a rect or a polygon eases out beyond its edge.
          default: 0
          maximum: 1024
          minimum: 0
        radius:
          type: number
          description: The brush's radius in metres.
          default: 5
          maximum: 1024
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
        reach:
          type: number
          description: How far the mean looks, in metres. Left out, an eighth of the radius; always at least a cell.
          maximum: 1024
          exclusiveMinimum: 0
        revision:
          type: integer
          description: Refuse unless the map is at exactly this revision. Left out, the edit goes on top of whatever is there.
          minimum: 0
        actor:
          type: string
          description: Who is editing, as other clients see it.
          maxLength: 100
          minLength: 1
        dryRun:
          type: boolean
          description: Answer as if the edit had run, and change nothing.
      additionalProperties: false
    Spot:
      type: array
      items:
        type: number
        format: double
      description: '[x, z] in metres from the map''s centre. x runs east and z south.'
      maxItems: 2
      minItems: 2
    StrokePoint:
      type: array
      items:
        type: number
        format: double
      description: '[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.'
      maxItems: 3
      minItems: 2
