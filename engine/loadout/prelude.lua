-- Builds the globals of a script. Whatever could differ between runs is replaced or left out, and whatever
-- could loop for long inside C is written here, where the budget counts it.
local engine = ...

local function only(library, names)
  local kept = {}
  for name in names:gmatch("%S+") do kept[name] = library[name] end
  return kept
end

-- Merge sort is stable. Lua's own sort picks its pivots by the clock.
local function sort(list, before)
  before = before or function(a, b) return a < b end
  local size, width = #list, 1
  while width < size do
    local merged = {}
    for first = 1, size, 2 * width do
      local left, right = first, first + width
      local left_end, right_end = math.min(right, size + 1), math.min(right + width, size + 1)
      while left < left_end or right < right_end do
        if left < left_end and (right >= right_end or not before(list[right], list[left])) then
          merged[#merged + 1], left = list[left], left + 1
        else
          merged[#merged + 1], right = list[right], right + 1
        end
      end
    end
    for index = 1, size do list[index] = merged[index] end
    width = 2 * width
  end
end

local function sorted_pairs(map)
  if type(map) ~= "table" then error("pairs needs a table, not " .. type(map)) end
  local keys = {}
  for key in next, map do
    if type(key) ~= "number" and type(key) ~= "string" then error("pairs can order only numbers and text") end
    keys[#keys + 1] = key
  end
  sort(keys, function(a, b) return type(a) == type(b) and a < b or type(a) < type(b) end)
  local index = 0
  return function()
    repeat index = index + 1 until keys[index] == nil or map[keys[index]] ~= nil
    return keys[index], keys[index] and map[keys[index]]
  end
end

-- An address, and the sign of a NaN, differ between machines.
local function text_of(value)
  if value ~= value then return "nan" end
  return (type(value) == "table" or type(value) == "function") and type(value) or tostring(value)
end

local function charged_by_length(operation)
  return function(list, ...)
    if type(list) == "table" then engine.charge(math.min(#list, 1 << 30) // 4) end
    return operation(list, ...)
  end
end

local function missing(name, advice)
  return function() error(name .. " is not available to scripts" .. advice) end
end

local format, repeated, find = string.format, string.rep, string.find
local strings = only(string, "byte char len lower reverse sub upper")
function strings.format(pattern, ...)
  if find(pattern, "%%[-%d]*p") then error("%p is not available to scripts") end
  local values = table.pack(...)
  for index = 1, values.n do
    if type(values[index]) ~= "number" then values[index] = text_of(values[index]) end
  end
  return format(pattern, table.unpack(values, 1, values.n))
end
function strings.rep(text, count, separator)
  if count > 4096 then error("the script is past the limit of 4 KiB in a string") end
  return repeated(text, count, separator)
end

local tables = { sort = sort, pack = table.pack }
for name, operation in pairs(only(table, "concat insert remove")) do tables[name] = charged_by_length(operation) end
function tables.unpack(list, first, last)
  engine.charge(math.max(0, (last or #list) - (first or 1)))
  return table.unpack(list, first, last)
end

local maths = only(math, "abs ceil floor fmod huge max maxinteger min mininteger modf pi sqrt tointeger type")
maths.sin, maths.cos, maths.exp, maths.pow = engine.sin, engine.cos, engine.exp, engine.pow
function maths.log(value, base) return engine.log2(value) / engine.log2(base or engine.exp(1)) end
maths.random = missing("math.random", "; use rng, which follows the seed")
maths.randomseed = maths.random

local globals = only(_G, "assert error ipairs select tonumber type")
globals.math, globals.string, globals.table = maths, strings, tables
globals.pairs, globals.tostring = sorted_pairs, text_of
function globals.print(...)
  local words = table.pack(...)
  for index = 1, words.n do words[index] = text_of(words[index]) end
  engine.print(table.concat(words, " "))
end

getmetatable("").__index = strings
return setmetatable(globals, { __index = function(_, name) error('unknown name "' .. text_of(name) .. '"') end })
