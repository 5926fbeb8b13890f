// brat's type names hold only ASCII letters, digits, "_" and "-". So /person/artist is written __person__artist,
// and any other character as _x and four hexadecimal digits.

export function toBratName(label: string): string {
  const isPath = label.startsWith('/')
  return label.replace(/[^\w-]|_(?![A-Za-z\d])|_(?=x[\dA-F]{4})|^-/g, (mark) =>
    mark === '/' && isPath ? '__' : `_x${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`,
  )
}

export function fromBratName(name: string): string {
  const escapes = name.startsWith('__') ? /__|_x([\dA-F]{4})/g : /_x([\dA-F]{4})/g
  return name.replace(escapes, (_, code?: string) => (code ? String.fromCharCode(parseInt(code, 16)) : '/'))
}
